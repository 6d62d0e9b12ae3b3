//! The formats that end in a check digit.

use std::sync::LazyLock;

use regex::Regex;

pub fn is_isbn_10(text: &str) -> bool {
    let text = without_separators(text);
    let digits = match text.strip_suffix('X') {
        Some(start) => digits_of(start).map(|digits| [digits, vec![10]].concat()),
        None => digits_of(&text),
    };
    digits.is_some_and(|digits| digits.len() == 10 && weighted_sum(&digits, 1..) % 11 == 0)
}

pub fn is_isbn_13(text: &str) -> bool {
    let weights = [1, 3].into_iter().cycle();
    digits_of(&without_separators(text))
        .is_some_and(|digits| digits.len() == 13 && weighted_sum(&digits, weights) % 10 == 0)
}

/// Anything may stand between the digits.
pub fn is_card_number(text: &str) -> bool {
    static ISSUED: LazyLock<Regex> = LazyLock::new(|| {
        let visa = "4.{12}|4.{15}";
        let mastercard = "5[1-5].{14}";
        let discover = "6011.{12}|65.{14}";
        let american_express = "3[47].{13}";
        let diners_club = "30[0-5].{11}|3[68].{12}";
        let jcb = "2131.{11}|1800.{11}|35.{14}";
        let issuers = [
            visa,
            mastercard,
            discover,
            american_express,
            diners_club,
            jcb,
        ];
        Regex::new(&format!("^({})$", issuers.join("|"))).expect("a valid pattern")
    });

    let number: String = text.chars().filter(char::is_ascii_digit).collect();
    ISSUED.is_match(&number) && digits_of(&number).is_some_and(|digits| passes_luhn(&digits))
}

/// Every second digit from the end is doubled, and then all digits are added up.
fn passes_luhn(digits: &[u32]) -> bool {
    let factors = [1, 2].into_iter().cycle();
    let products = digits
        .iter()
        .rev()
        .zip(factors)
        .map(|(digit, factor)| digit * factor);
    products
        .map(|product| product / 10 + product % 10)
        .sum::<u32>()
        % 10
        == 0
}

fn weighted_sum(digits: &[u32], weights: impl Iterator<Item = u32>) -> u32 {
    digits
        .iter()
        .zip(weights)
        .map(|(digit, weight)| digit * weight)
        .sum()
}

fn without_separators(text: &str) -> String {
    text.replace(|c: char| c == '-' || c.is_ascii_whitespace(), "")
}

fn digits_of(text: &str) -> Option<Vec<u32>> {
    text.chars().map(|c| c.to_digit(10)).collect()
}
