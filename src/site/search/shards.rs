//! Packs sorted records into scripts of about equal size.

use serde::Serialize;

const SHARD_BYTES: usize = 10_000;

/// One file of the search index.
pub struct Script {
    /// Its name in the search folder.
    pub name: String,
    pub text: String,
}

impl Script {
    pub(super) fn new(stem: &str, json: &str) -> Self {
        Self {
            name: format!("{stem}.js"),
            text: script_call("crdbookShard", &format!("\"{stem}\", {json}")),
        }
    }
}

pub fn script_call(function: &str, arguments: &str) -> String {
    format!("{function}({});\n", inert(arguments))
}

/// Escapes `<` in JSON, so that it cannot end a `script` element in which it stands.
pub fn inert(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// `K` is the key by which the records are sorted.
pub struct Shards<K> {
    name: &'static str,
    shards: Vec<Shard<K>>,
}

struct Shard<K> {
    first_key: K,
    /// The records as JSON, with commas between them.
    records: String,
}

impl<K> Shards<K> {
    pub fn named(name: &'static str) -> Self {
        Self {
            name,
            shards: Vec::new(),
        }
    }

    pub fn add(&mut self, key: K, record: &str) {
        match self.shards.last_mut() {
            Some(shard) if shard.records.len() + record.len() < SHARD_BYTES => {
                shard.records.push_str(",\n");
                shard.records.push_str(record);
            }
            _ => self.shards.push(Shard {
                first_key: key,
                records: record.to_owned(),
            }),
        }
    }

    /// Lists the first key and the size of each shard, from which the script picks those to load.
    pub fn contents(&self) -> Vec<(&K, usize)> {
        self.shards
            .iter()
            .map(|shard| (&shard.first_key, shard.records.len()))
            .collect()
    }

    pub fn into_scripts(self) -> Vec<Script> {
        let numbered = self.shards.into_iter().enumerate();
        numbered
            .map(|(number, shard)| {
                Script::new(
                    &format!("{}-{number}", self.name),
                    &format!("[{}]", shard.records),
                )
            })
            .collect()
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records have only string keys")
}
