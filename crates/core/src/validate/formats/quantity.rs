//! Quantities such as `700m` and `1.5Gi`, held exactly.

use regex::regex;

/// Kubernetes rounds every quantity up to a whole number of billionths.
const DECIMALS: i32 = 9;
const ONE: i128 = 10_i128.pow(DECIMALS as u32);

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub billionths: i128,
    /// Kubernetes holds a short quantity as 64 bits times this power of ten, and others as a big
    /// decimal. Rules can tell: `1000m` and `1.0` are no integers to them, but `1.1k` is.
    exponent: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    Invalid,
    /// It is valid, but has more digits than crdbook holds.
    TooLarge,
}

#[derive(Clone, Copy)]
enum Suffix {
    PowerOfTen(i32),
    PowerOfTwo(u32),
}

/// The number of a quantity as it was written, without its sign and its leading zeros.
struct Digits<'a> {
    whole: &'a str,
    fraction: &'a str,
}

impl Quantity {
    pub fn of_integer(number: i64) -> Self {
        Self {
            billionths: i128::from(number) * ONE,
            exponent: Some(0),
        }
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let form = regex!(r"^[-+]?0*([0-9]*)\.?([0-9]*)(.*)$");
        let parts = form.captures(text).filter(|_| !text.is_empty());
        let (_, [whole, fraction, suffix]) = parts.ok_or(Unreadable::Invalid)?.extract();
        let number = &text[..text.len() - suffix.len()];
        let digits = Digits { whole, fraction };
        let suffix = Suffix::parse(suffix).ok_or(Unreadable::Invalid)?;

        // Only the short form takes a quantity without any digit, such as `m`, for zero.
        let exponent = digits.short_exponent(suffix);
        if exponent.is_none() && !number.contains(|c: char| c.is_ascii_digit()) {
            return Err(Unreadable::Invalid);
        }

        let size = digits.billionths(suffix).ok_or(Unreadable::TooLarge)?;
        let sign = if text.starts_with('-') { -1 } else { 1 };
        Ok(Self {
            billionths: sign * size,
            exponent,
        })
    }

    pub fn as_integer(self) -> Option<i64> {
        self.exponent.filter(|exponent| *exponent >= 0)?;
        i64::try_from(self.billionths / ONE).ok()
    }

    /// Rounds as Kubernetes does, to which `700m` is a little more than 0.7.
    pub fn as_float(self) -> f64 {
        let exponent = self.exponent.unwrap_or(-DECIMALS);
        let scale = match exponent {
            0.. => 10_f64.powi(exponent),
            _ => 1.0 / 10_f64.powi(-exponent),
        };
        self.units_of(exponent) as f64 * scale
    }

    /// Returns `None` if the difference is too large for crdbook.
    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(Self {
            billionths: other.billionths.checked_neg()?,
            ..other
        })
    }

    /// Returns `None` if the sum is too large for crdbook.
    pub fn plus(self, other: Self) -> Option<Self> {
        let exponent = match (self.exponent, other.exponent) {
            (Some(own), Some(_)) if other.billionths == 0 => Some(own),
            (Some(_), Some(others)) if self.billionths == 0 => Some(others),
            (Some(own), Some(others)) => Some(own.min(others)),
            _ => None,
        };
        let mut sum = Self {
            billionths: self.billionths.checked_add(other.billionths)?,
            exponent: None,
        };
        sum.exponent = exponent.filter(|exponent| i64::try_from(sum.units_of(*exponent)).is_ok());
        Some(sum)
    }

    /// Counts how often the quantity holds ten to this power.
    fn units_of(self, exponent: i32) -> i128 {
        power_of_ten(i64::from(exponent) + i64::from(DECIMALS))
            .map_or(0, |unit| self.billionths / unit)
    }
}

impl Suffix {
    fn parse(text: &str) -> Option<Self> {
        const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
        const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

        if let Some(index) = DECIMAL.iter().position(|known| *known == text) {
            return Some(Self::PowerOfTen(3 * index as i32 - DECIMALS));
        }
        if let Some(index) = BINARY.iter().position(|known| *known == text) {
            return Some(Self::PowerOfTwo(10 * (index as u32 + 1)));
        }
        Some(Self::PowerOfTen(
            text.strip_prefix(['e', 'E'])?.parse().ok()?,
        ))
    }
}

impl Digits<'_> {
    /// Returns the exponent of the short form, if Kubernetes is sure that 64 bits are enough.
    fn short_exponent(&self, suffix: Suffix) -> Option<i32> {
        let count = self.whole.len().max(1) + self.fraction.len();
        match suffix {
            Suffix::PowerOfTen(power) if count <= 18 => power
                .checked_sub(self.fraction.len() as i32)
                .filter(|exponent| *exponent >= -DECIMALS),
            Suffix::PowerOfTen(_) => None,
            Suffix::PowerOfTwo(power) => {
                let digits_of_factor = power as usize * 3 / 10;
                (self.fraction.is_empty() && count + digits_of_factor <= 14).then_some(0)
            }
        }
    }

    fn billionths(&self, suffix: Suffix) -> Option<i128> {
        let digits: i128 = format!("0{}{}", self.whole, self.fraction).parse().ok()?;
        let shift = i64::from(DECIMALS) - self.fraction.len() as i64;
        match suffix {
            Suffix::PowerOfTen(power) => shifted(digits, shift + i64::from(power)),
            Suffix::PowerOfTwo(power) => {
                let size = shifted(digits.checked_mul(1 << power)?, shift)?;
                Some(size.min(i128::from(i64::MAX) * ONE))
            }
        }
    }
}

/// Multiplies by a power of ten, and rounds up.
fn shifted(number: i128, power: i64) -> Option<i128> {
    if number == 0 {
        Some(0)
    } else if power >= 0 {
        number.checked_mul(power_of_ten(power)?)
    } else {
        Some(power_of_ten(-power).map_or(1, |divisor| (number - 1) / divisor + 1))
    }
}

fn power_of_ten(power: i64) -> Option<i128> {
    10_i128.checked_pow(u32::try_from(power).ok()?)
}
