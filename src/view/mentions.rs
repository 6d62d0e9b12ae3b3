//! Decides where the names in a description lead. One that may mean two things leads nowhere.

use std::borrow::Cow;

use crdbook_core::known_types;
use crdbook_core::markdown::prose::{self, Mention, MentionLink};
use crdbook_core::model::{Catalog, FieldPath, Keyword, Kind, Schema, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::{HashMap, HashSet};

use super::levels::Levels;
use super::urls;

/// A description with more links than this would be a list of links.
const MOST_LINKS: usize = 40;

/// A description may mean Kubernetes' own kind, even where the site has one of the same name.
const KINDS_OF_KUBERNETES: [&str; 22] = [
    "ClusterRole",
    "ClusterRoleBinding",
    "ConfigMap",
    "CronJob",
    "DaemonSet",
    "Deployment",
    "Endpoints",
    "Event",
    "Ingress",
    "Job",
    "Namespace",
    "NetworkPolicy",
    "Node",
    "Pod",
    "ReplicaSet",
    "Role",
    "RoleBinding",
    "Secret",
    "Service",
    "ServiceAccount",
    "StatefulSet",
    "StorageClass",
];

/// The way from the page of a version to each kind whose name is its alone.
pub struct KindAddresses(HashMap<String, String>);

impl KindAddresses {
    pub fn of(catalog: &Catalog) -> Self {
        let mut addresses = HashMap::default();
        let mut of_kubernetes = Vec::new();
        let mut taken: HashSet<&str> = KINDS_OF_KUBERNETES.into_iter().collect();
        for kind in catalog.kinds() {
            // Where the site has Kubernetes' own kind, that is the one that is meant.
            if known_types::is_kubernetes_own(&kind.versions[0].schema)
                && KINDS_OF_KUBERNETES.contains(&&*kind.name)
            {
                of_kubernetes.push(kind);
            } else if taken.insert(&kind.name) {
                addresses.insert(kind.name.clone(), urls::default_page_from_page(kind));
            } else {
                addresses.remove(&kind.name);
            }
        }
        for kind in of_kubernetes {
            let address = addresses.entry(kind.name.clone());
            address.or_insert_with(|| urls::default_page_from_page(kind));
        }
        Self(addresses)
    }
}

/// Lists the distinct mentions in all that the levels say.
pub fn mentions_in(levels: &mut Levels) -> Vec<Mention> {
    let mut seen = HashSet::default();
    let mut all = Vec::new();
    for prose in levels.prose_mut() {
        all.extend(prose::mentions(prose));
    }
    all.retain(|mention| seen.insert(Fingerprint::of(mention)));
    all
}

pub fn add_links(levels: &mut Levels, links: &[MentionLink]) {
    let mut unused = links.to_vec();
    for prose in levels.prose_mut() {
        if !unused.is_empty() {
            let mut blocks = prose.to_vec();
            prose::link_mentions(&mut blocks, &mut unused);
            *prose = blocks.into();
        }
    }
}

/// All that the descriptions on one page can refer to.
pub struct Mentionable<'a> {
    pub kind: &'a Kind,
    pub root: &'a Shared,
    pub kinds: &'a KindAddresses,
}

/// The field whose description has the mentions.
struct DescribedField<'a> {
    path: &'a FieldPath,
    names: Vec<Cow<'a, str>>,
    /// The root, and then the schema of each field on the path.
    way: Option<Vec<&'a Shared>>,
}

impl Mentionable<'_> {
    /// Links the mentions in all that the levels say of the field at `path`.
    pub fn link_all(&self, levels: &mut Levels, path: &FieldPath) {
        let links = self.links(&mentions_in(levels), path);
        add_links(levels, &links);
    }

    /// Finds the targets of the mentions in the description of the field at `path`.
    pub fn links(&self, mentions: &[Mention], path: &FieldPath) -> Vec<MentionLink> {
        if mentions.is_empty() {
            return Vec::new();
        }

        let names = Vec::from_iter(path.each_name());
        let described = DescribedField {
            path,
            way: self.schemas_along(&names),
            names,
        };
        let links = mentions.iter().filter_map(|mention| {
            Some(MentionLink {
                target: self.target(mention, &described)?,
                mention: mention.clone(),
            })
        });
        links.take(MOST_LINKS).collect()
    }

    fn target(&self, mention: &Mention, described: &DescribedField<'_>) -> Option<String> {
        let text = mention.text.as_str();
        if let Some(address) = self.other_kind(text, described) {
            return Some(address.clone());
        }
        if !mention.is_code && !text.contains('.') {
            return None;
        }

        let field = self.field_named(text, described)?;
        (field != *described.path).then(|| urls::anchor(field.as_str()))
    }

    fn other_kind(&self, word: &str, described: &DescribedField<'_>) -> Option<&String> {
        let addresses = &self.kinds.0;
        let (name, address) = addresses
            .get_key_value(word)
            .or_else(|| addresses.get_key_value(word.strip_suffix('s')?))?;

        // A Go comment opens with the name of its field, which may be that of a kind.
        let own_name = described.names.last();
        let is_own_name = own_name.is_some_and(|own| own.eq_ignore_ascii_case(word));
        (*name != self.kind.name && !is_own_name).then_some(address)
    }

    /// A single name is that of a sibling or a child. A path may start at any field above.
    fn field_named(&self, text: &str, described: &DescribedField<'_>) -> Option<FieldPath> {
        let wanted = self.names_in(text);
        let way = described.way.as_ref()?;
        let leads_on = |depth: &usize| way[*depth].field_at(&wanted).is_some();
        // Most words with a dot, such as "e.g", lead nowhere, which spares the checks below.
        let first_start = (0..way.len()).find(leads_on)?;
        if has_enum_value(way.last()?, text) {
            return None;
        }

        // In Kubernetes' own types, `spec.nodeName` is about a pod, and not about this kind.
        let parent = described.names.len().saturating_sub(1);
        let outermost = if wanted.len() == 1 {
            parent
        } else {
            let foreign = way
                .iter()
                .position(|schema| known_types::recognise(schema).is_some());
            foreign.map_or(0, |depth| depth.min(parent))
        };
        let mut starts = (outermost.max(first_start)..way.len()).filter(leads_on);
        let (Some(depth), None) = (starts.next(), starts.next()) else {
            return None;
        };

        let above = described.names[..depth].iter().map(|name| &**name);
        Some(FieldPath::from_names(above.chain(wanted)))
    }

    /// Splits `Widget.spec.rules[0].name` into `spec`, `rules` and `name`.
    fn names_in<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let steps = text.strip_prefix('.').unwrap_or(text).split('.');
        let mut names: Vec<&str> = steps
            .map(|step| step.split_once('[').map_or(step, |(name, _)| name))
            .collect();
        if names.len() > 1 && names[0] == self.kind.name {
            names.remove(0);
        }
        names
    }

    fn schemas_along(&self, names: &[Cow<'_, str>]) -> Option<Vec<&Shared>> {
        let mut way = Vec::with_capacity(1 + names.len());
        way.push(self.root);
        for name in names {
            way.push(way.last()?.holder().property(name)?);
        }
        Some(way)
    }
}

fn has_enum_value(field: &Schema, text: &str) -> bool {
    let allowed = field.holder().list(&Keyword::Enum);
    allowed.iter().any(|value| value == text)
}
