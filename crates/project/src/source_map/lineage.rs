//! Finds the base or the patch that has set a value of what an overlay renders.
//!
//! kustomize does not tell. So this follows each object through the kustomizations, notes the
//! patches that may be for it, and takes the last one that has the rendered value.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crdbook_core::diagnostic::Position;
use crdbook_core::limits;
use crdbook_core::model::{Sample, Step, value_at};
use crdbook_core::util::text::indent_of;
use crdbook_core::yaml::{self, Node};
use foldhash::HashMap;
use regex::Regex;
use serde_json::Value;

use super::Location;
use super::layer::Layer;
use crate::source::{kustomize, read_text};

const KEYS_WITH_PATCHES: [&str; 3] = ["patchesStrategicMerge", "patches", "patchesJson6902"];

pub struct Lineage {
    file: PathBuf,
    /// The objects by their kind and name.
    objects: HashMap<(String, String), Vec<Traced>>,
}

/// An object on its way from its base to the overlay.
struct Traced {
    kind: String,
    /// Every name that it has had. The last is the present one.
    names: Vec<String>,
    namespace: String,
    /// The base comes first.
    layers: Vec<Rc<Layer>>,
}

impl Lineage {
    /// The overlay must have been built, which shows that it does not draw on itself.
    pub fn read(folder: &Path) -> Self {
        let mut all = Vec::new();
        apply(folder, &mut all);

        let mut objects = HashMap::<_, Vec<Traced>>::default();
        for object in all {
            let name = object.names.last().cloned().unwrap_or_default();
            objects
                .entry((object.kind.clone(), name))
                .or_default()
                .push(object);
        }
        Self {
            file: kustomize::file_in(folder),
            objects,
        }
    }

    /// A value that a transformer or a remote base has made is placed at the overlay's own file.
    ///
    /// The steps lead to a value that is there.
    pub fn locate(&self, sample: &Sample, steps: &[Step]) -> Location {
        let layers = self.traced(sample).map_or(&[][..], |object| &object.layers);
        let layers = if steps.is_empty() {
            &layers[..layers.len().min(1)]
        } else {
            layers
        };
        let mut says = Vec::from_iter(
            layers
                .iter()
                .filter_map(|own| own.say_on(&sample.value, steps)),
        );

        let exact = says.iter().rposition(|say| say.is_exact);
        says.truncate(exact.map_or(says.len(), |index| index + 1));
        let is_merged =
            value_at(&sample.value, steps).is_some_and(|own| own.is_object() || own.is_array());
        match says.pop() {
            Some(say) if say.is_exact || is_merged => say.location,
            _ => Location::start_of(&self.file),
        }
    }

    /// Finds the patch that has taken away the field at `steps`, if that is missing.
    pub fn removal_of(&self, sample: &Sample, steps: &[Step]) -> Option<Location> {
        let object = self
            .traced(sample)
            .filter(|_| value_at(&sample.value, steps).is_none())?;
        object
            .layers
            .iter()
            .rev()
            .find_map(|layer| layer.null_at(steps))
    }

    fn traced(&self, sample: &Sample) -> Option<&Traced> {
        let key = (sample.kind.clone(), sample.metadata("name").to_owned());
        let namesakes = self.objects.get(&key)?;
        let mut all = namesakes.iter();
        all.find(|own| own.namespace == sample.metadata("namespace"))
            .or(namesakes.first())
    }
}

/// Does to the objects what the kustomization in the folder does. Only a component is given any.
fn apply(folder: &Path, objects: &mut Vec<Traced>) {
    let file = kustomize::file_in(folder);
    let text = read_text(&file).unwrap_or_default();
    let Some(document) = yaml::readable_documents(&text).into_iter().next() else {
        return;
    };
    let settings = &document.root;
    let paths = |key| {
        let names = settings.items_at(&[key]).iter().filter_map(Node::as_str);
        Vec::from_iter(names.map(|name| folder.join(name)))
    };

    for path in [paths("resources"), paths("bases")].concat() {
        objects.extend(objects_at(&path));
    }
    for component in paths("components") {
        apply(&component, objects);
    }
    for key in KEYS_WITH_PATCHES {
        for entry in settings.items_at(&[key]) {
            for patch in patches_of(entry, &file, &text) {
                add_patch(patch, entry.get("target"), objects);
            }
        }
    }
    rename(settings, objects);
}

fn objects_at(path: &Path) -> Vec<Traced> {
    let mut objects = Vec::new();
    if path.is_dir() {
        apply(path, &mut objects);
        return objects;
    }

    let text = read_text(path).unwrap_or_default();
    for document in yaml::readable_documents(&text) {
        for object in document.root.objects() {
            let text_at = |keys| object.text_at(keys).unwrap_or_default().to_owned();
            objects.push(Traced {
                kind: text_at(&["kind"]),
                names: vec![text_at(&["metadata", "name"])],
                namespace: text_at(&["metadata", "namespace"]),
                layers: vec![Rc::new(Layer::of(object, path))],
            });
        }
    }
    objects
}

fn rename(settings: &Node<'_>, objects: &mut [Traced]) {
    let affix = |key| settings.text_at(&[key]).unwrap_or_default();
    for object in objects {
        let name = object.names.last().map_or("", String::as_str);
        let name = format!("{}{name}{}", affix("namePrefix"), affix("nameSuffix"));
        object.names.push(name);
        if let Some(namespace) = settings.text_at(&["namespace"]) {
            namespace.clone_into(&mut object.namespace);
        }
    }
}

/// Reads one entry of a list of patches. `text` is that of the kustomization's own `file`.
fn patches_of(entry: &Node<'_>, file: &Path, text: &str) -> Vec<Layer> {
    let Some(source) = [entry.get("path"), entry.get("patch"), Some(entry)]
        .into_iter()
        .flatten()
        .find(|own| own.as_str().is_some())
    else {
        return Vec::new();
    };
    let written = source.as_str().unwrap_or_default();

    let own_file = file.with_file_name("").join(written);
    if own_file.is_file() {
        let text = read_text(&own_file).unwrap_or_default();
        return layers_in(&text, &own_file, &|position| position);
    }
    let start = start_of_block(written, source.position, text);
    layers_in(written, file, &|inner| match start {
        Some(start) => Position {
            line: start.line + inner.line - 1,
            column: start.column + inner.column - 1,
        },
        None => source.position,
    })
}

/// Returns where a string starts, if it stands line for line at or just below its position.
fn start_of_block(string: &str, position: Position, text: &str) -> Option<Position> {
    let first_line = string.lines().next()?;
    let lines = text.lines().enumerate().skip(position.line as usize - 1);
    let (index, line) = lines
        .take(2)
        .find(|(_, line)| line.trim() == first_line.trim())?;
    Some(Position::new(
        index + 1,
        indent_of(line).saturating_sub(indent_of(first_line)) + 1,
    ))
}

fn layers_in(text: &str, file: &Path, place: &dyn Fn(Position) -> Position) -> Vec<Layer> {
    let mut layers = Vec::new();
    for document in yaml::readable_documents(text) {
        let patch = document.root.moved(place);
        match patch.as_list() {
            Some(operations) => {
                layers.extend(operations.iter().filter_map(|own| of_operation(own, file)))
            }
            None => layers.push(Layer::of(&patch, file)),
        }
    }
    layers
}

/// Reads an operation of a JSON patch as an object that has just its value.
fn of_operation(operation: &Node<'_>, file: &Path) -> Option<Layer> {
    let tokens = operation.text_at(&["path"])?.split('/').skip(1);
    let keys = Vec::from_iter(tokens.map(|token| token.replace("~1", "/").replace("~0", "~")));
    let layer = match operation.text_at(&["op"])? {
        // That is how the other sort of patch removes a field.
        "remove" => Layer::of(&Node::from_json(&Value::Null, operation.position), file),
        _ => Layer::of(operation, file).part_at(&["value"])?,
    };
    (keys.len() <= limits::NESTING).then(|| layer.below(&keys))
}

/// Without a target, a patch is for the object that it names. Selectors by label are not followed.
fn add_patch(patch: Layer, target: Option<&Node<'_>>, objects: &mut [Traced]) {
    let (kind, name) = match target {
        Some(target) => (target.text_at(&["kind"]), target.text_at(&["name"])),
        None => (
            patch.value["kind"].as_str(),
            patch.value["metadata"]["name"].as_str(),
        ),
    };
    let [kind, name] = [kind, name].map(|wanted| Regex::new(&format!("^(?:{})$", wanted?)).ok());
    let fits = |pattern: &Option<Regex>, text: &str| pattern.iter().all(|own| own.is_match(text));

    let patch = Rc::new(patch);
    for object in objects {
        if fits(&kind, &object.kind) && object.names.iter().any(|own| fits(&name, own)) {
            object.layers.push(Rc::clone(&patch));
        }
    }
}
