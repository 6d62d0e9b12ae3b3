//! Reads the files of `site.data`. A shortcode sees `gates/list.yaml` as `data.gates.list`.

use crdbook_core::diagnostic::Diagnostic;

use serde_json::{Value, json};

use crate::config::Config;
use crate::guides::names::without_extension;
use crate::source::values::{is_toml, value_in};
use crate::source::{WorkTree, folder};

pub fn read(config: &Config, work_tree: &WorkTree) -> Result<Value, Diagnostic> {
    let mut data = json!({});
    let Some(root) = &config.site.data else {
        return Ok(data);
    };
    if !root.is_dir() {
        return Err(Diagnostic::io(
            "read the data in",
            root,
            "there is no such folder",
        ));
    }

    for file in folder::list(root).files {
        if !folder::has_manifest_extension(&file) && !is_toml(&file) {
            continue;
        }
        work_tree.public.demand(&file)?;

        let mut place = &mut data;
        for key in without_extension(&folder::display_below(root, &file)).split('/') {
            if !place.is_object() {
                *place = json!({});
            }
            place = &mut place[key];
        }
        *place = value_in(&file)?;
    }
    Ok(data)
}
