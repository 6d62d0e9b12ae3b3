//! How each generator writes the sections of a reference.

use crdbook_project::config::OldTool;
use regex::Regex;

/// The built-in templates write one of these for every reference.
const OWN_SIGNS: [&str; 4] = [
    "\n**Resource**\n",
    "\n.Resource\n",
    "\n| Kind | Group | Versions | Description |\n",
    "\n| Kind | Group | Versions | Description\n",
];

const COMMON_TRIMMINGS: [&str; 4] = [
    // A heading of one word is that of a group or a type.
    r"(?:#+|=+) \S+",
    // These two are links within the page, and the markup of tables and of AsciiDoc's blocks.
    r"(?:[-*] )?(?:\[.*\]\(#.*\)|<<.*>>|xref:.*\]),?",
    r"[|*: -]+|\[(?:#|id=|cols=).*\]",
    r#"(?:<a id="[^"]*"></a>)+"#,
];

const TRIMMINGS_OF_OTHER_TOOLS: [&str; 5] = [
    r"(?:\.|[#=]+ )?(?:Packages|Resource Types):?",
    r"(?:<[^<>]*>\s*|Packages:)+",
    r##"(?:<[^<>]*>)*<a href="#.*"##,
    r":[a-z_-]+:.*",
    r"(?i:.*\bgenerated (?:with|by|using)\b.*|.*on git commit.*)",
];

/// Each member matches a line.
pub struct Form {
    pub is_own: bool,
    /// This starts a section.
    pub heading: Regex,
    /// Each of the generator's sections has one, right after the comment of its type.
    pub proof: Regex,
    /// The generator writes this further down in such a section.
    pub landmark: Regex,
    /// This holds nobody's words, wherever it stands.
    pub trimming: Regex,
}

impl Form {
    /// Returns `None` if no generator that we know wrote the text.
    pub fn of(text: &str) -> Option<Self> {
        if OWN_SIGNS.iter().any(|sign| text.contains(sign)) {
            return Some(Self::of_crdbook());
        }

        let one_word = r"(?:#+|=+) \S+$";
        Some(match OldTool::that_wrote(text)? {
            OldTool::CrdRefDocs => Self::of_other_tool(
                one_word,
                r"[_.]+(?:Appears [iI]n|Validation|Underlying type):|\| (?:Field \| Desc|`apiVersion`)",
            ),
            OldTool::Crdoc => Self::of_other_tool(one_word, "<sup><sup>|</table>|<td>"),
            OldTool::Genref => {
                Self::of_other_tool("#+ ", r"\*\*Appears in:|.*</(?:table|p|ul|ol|pre)>$")
            }
            OldTool::GenCrdApiReferenceDocs => {
                Self::of_other_tool("<h[23] id=|#+ ", "</(?:table|div|p)>$|<td>|.*</h3>$")
            }
        })
    }

    fn of_crdbook() -> Self {
        let proofs = [
            r"\*\*Resource\*\*$|\.Resource$",
            r"Appears in: |A type from |Only Go programs use this type",
            r"More than one kind or version uses|The Go packages of the API declare",
        ];
        let landmarks = [
            r"\| (?:Field \| Type \| Description|(?:Known v|V)alues \| Meaning)",
            r"(?:Type|Values|Known values): |Its fields are described there",
            // The portable flavour puts code under its table.
            r"Code [0-9]+ of .*:$",
        ];
        let trimmings = [r".*Written by `crdbook markdown`.*"];
        Self {
            is_own: true,
            heading: starting_with(&["#+ |=+ "]),
            proof: starting_with(&proofs),
            landmark: starting_with(&[&proofs[..], &landmarks].concat()),
            trimming: whole_line(&[&COMMON_TRIMMINGS[..], &trimmings].concat()),
        }
    }

    fn of_other_tool(heading: &str, landmark: &str) -> Self {
        Self {
            is_own: false,
            heading: starting_with(&[heading]),
            proof: starting_with(&[landmark]),
            landmark: starting_with(&[landmark]),
            trimming: whole_line(&[&COMMON_TRIMMINGS[..], &TRIMMINGS_OF_OTHER_TOOLS].concat()),
        }
    }
}

fn starting_with(patterns: &[&str]) -> Regex {
    Regex::new(&format!("^(?:{})", patterns.join("|"))).expect("a valid pattern")
}

fn whole_line(patterns: &[&str]) -> Regex {
    Regex::new(&format!("^(?:{})$", patterns.join("|"))).expect("a valid pattern")
}
