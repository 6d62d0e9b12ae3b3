//! Chooses the old rules on which a proof builds.
//!
//! To state all rules of an object for each one that changed would take quadratic time. To leave
//! one out can only lose a proof.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use crdbook_core::model::{CelRule, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::validate::cel;
use foldhash::{HashMap, HashSet};

const MOST_PREMISES: usize = 24;

/// What two rules may have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Topic {
    /// A rule that was rewritten often keeps its message.
    Message(String),
    Field(String),
    WholeValue,
}

/// The positions of a schema's rules on each topic.
type Index = HashMap<Topic, Vec<usize>>;

/// Returns all rules of the schema if they are few.
///
/// Otherwise it takes those with this message, those about these fields, those that share a field
/// with one of them, and so on. The order matters too, since a proof tries them in turn.
pub fn choose<'a>(old: &'a Shared, message: Option<&str>, fields: &[String]) -> Vec<&'a CelRule> {
    if old.rules.len() <= MOST_PREMISES {
        return old.rules.iter().collect();
    }

    let mut waiting = VecDeque::new();
    waiting.extend(message.map(|message| Topic::Message(message.to_owned())));
    waiting.extend(fields.iter().cloned().map(Topic::Field));
    waiting.push_back(Topic::WholeValue);

    let index = index_of(old);
    let mut seen = HashSet::default();
    let mut chosen = Vec::new();
    while let Some(topic) = waiting.pop_front() {
        let Some(positions) = index.get(&topic).filter(|_| seen.insert(topic)) else {
            continue;
        };
        for &position in positions.iter().take(MOST_PREMISES) {
            if chosen.len() < MOST_PREMISES && !chosen.contains(&position) {
                chosen.push(position);
                waiting.extend(topics_of(&old.rules[position]));
            }
        }
    }
    chosen
        .iter()
        .map(|&position| &old.rules[position])
        .collect()
}

fn index_of(schema: &Shared) -> Arc<Index> {
    static INDEXES: LazyLock<&Memo<Arc<Index>>> = LazyLock::new(Memo::global);

    INDEXES.get_or(Fingerprint::of(schema), || {
        let mut index = Index::default();
        for (position, rule) in schema.rules.iter().enumerate() {
            for topic in topics_of(rule) {
                index.entry(topic).or_default().push(position);
            }
        }
        for positions in index.values_mut() {
            positions.dedup();
        }
        Arc::new(index)
    })
}

fn topics_of(rule: &CelRule) -> Vec<Topic> {
    let Some(program) = cel::compile(rule) else {
        return Vec::new();
    };

    let mut topics = Vec::new();
    for field in &program.mentions.fields {
        topics.extend(field.path.first().cloned().map(Topic::Field));
    }
    if program.mentions.whole_self {
        topics.push(Topic::WholeValue);
    }
    topics.extend(rule.message().map(str::to_owned).map(Topic::Message));
    topics
}
