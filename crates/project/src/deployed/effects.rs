//! What an upgrade does to the objects of a repository.

use crdbook_analysis::affected::{Affected, Upgrade};
use rayon::prelude::*;

use super::Objects;
use crate::source_map::Locator;

#[derive(Default)]
pub struct Effects<'a> {
    /// How many objects are of a kind and version that the old side serves.
    pub checked: usize,
    /// How many are of a kind that it has, in a version that it does not serve.
    pub unserved: usize,
    /// How many values of the checked ones are known only when they are deployed.
    pub stand_ins: usize,
    pub affected: Vec<Affected<'a>>,
}

impl<'a> Effects<'a> {
    pub fn on(all: &'a [Objects], upgrade: &Upgrade<'a>) -> Self {
        let parts = all.par_iter().map(|objects| effects_on(objects, upgrade));

        let mut found = Self::default();
        for part in parts.collect::<Vec<_>>() {
            found.checked += part.checked;
            found.unserved += part.unserved;
            found.stand_ins += part.stand_ins;
            found.affected.extend(part.affected);
        }
        found
            .affected
            .sort_by(|a, b| (a.effect, &a.file, a.line).cmp(&(b.effect, &b.file, b.line)));
        found
    }
}

fn effects_on<'a>(objects: &'a Objects, upgrade: &Upgrade<'a>) -> Effects<'a> {
    let samples = &objects.samples.readable;
    let judged: Vec<_> = samples
        .par_iter()
        .map(|sample| (sample, upgrade.effects_on(sample)))
        .collect();

    let mut found = Effects::default();
    for (sample, effects) in judged {
        let Some(effects) = effects else {
            found.unserved += usize::from(upgrade.had_kind_of(sample));
            continue;
        };
        found.checked += 1;
        found.affected.extend(effects);
        found.stand_ins += sample.unknown_values();
    }

    if let Some(rendered) = objects
        .rendered
        .as_ref()
        .filter(|_| !found.affected.is_empty())
    {
        let mut locator = Locator::new(rendered, samples);
        for affected in &mut found.affected {
            locator.relocate_effect(affected);
        }
    }
    found
}
