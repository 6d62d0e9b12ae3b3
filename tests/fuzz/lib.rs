//! crdbook's own modules, taken by their path, so that fuzzing them makes nothing of them public.

#[path = "../../src/decode.rs"]
pub mod decode;
#[path = "../../src/diagnostic.rs"]
pub mod diagnostic;
#[path = "../../src/fingerprint.rs"]
pub mod fingerprint;
#[path = "../../src/limits.rs"]
pub mod limits;
#[path = "../../src/memo.rs"]
pub mod memo;
#[path = "../../src/model/mod.rs"]
pub mod model;
#[path = "../../src/prose/mod.rs"]
pub mod prose;
#[path = "../../src/text.rs"]
pub mod text;
#[path = "../../src/yaml/mod.rs"]
pub mod yaml;
