use crdfix_gocompat::json_size;
use crdfix_interface::Effect::Same;
use crdfix_interface::MaxSize;
use crdfix_release::size_limits::{ANNOTATIONS_LIMIT, REQUEST_LIMIT, STORAGE_LIMIT};
use crdfix_schema::{ChildPointer, Crd, ReadFields, each_schema, entries, ptr};
use serde_json::Map;

use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "size",
    summary: "Reports a CRD that is too large, and shortens descriptions on request",
    releases: "all",
    errors: &[
        "metadata.annotations: Too long: must have at most 262144 bytes",
        "metadata.annotations: Too long: may not be more than 262144 bytes",
        "etcdserver: request is too large",
        "Request entity too large",
    ],
    details: "Client-side `kubectl apply` copies the CRD into an annotation, which holds 262,144 bytes; a larger CRD \
        gets a warning. One that etcd cannot store (1.5 MiB by default) or that no request can carry (3 MiB) is an \
        error.\n\n\
        `--max-size apply`, or a number of bytes, shortens descriptions until the CRD fits. It starts with the deepest \
        level, cuts its descriptions to their first sentence and then removes them, and stops as soon as it can. \
        Validation is never touched.",
    example: Example::field(
        "--target 1.34 --max-size 440",
        "type: string\ndescription: The colour of the sail. Any name that CSS knows will do, and so will a hexadecimal code with three or six digits.\n",
    ),
    checks: &[Check::Crd(Phase::Size, check)],
};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
/// What a server adds before it stores a CRD: status, uid, timestamps and managed fields.
const ADDED_BY_SERVER: usize = 2048;

/// How many bytes of annotations client-side apply needs for a CRD of `bytes`.
fn applied_size(crd: Crd, bytes: usize) -> usize {
    let metadata = &crd.value["metadata"];
    let others = metadata.members("annotations").filter(|(key, _)| *key != LAST_APPLIED);
    let others: usize = others.map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum();
    let replaced = metadata["annotations"].field(LAST_APPLIED).map_or(0, json_size::of);
    // kubectl adds an empty `annotations` and a line break, and old ones an empty `namespace`.
    (bytes + others + LAST_APPLIED.len() + r#""annotations":{},"namespace":"","#.len() + 1).saturating_sub(replaced)
}

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    // What is left once a host has taken its annotations away again is not sent.
    let has_no_annotations = crd.value["metadata"]["annotations"].as_object().is_some_and(Map::is_empty);
    let bytes = json_size::of(crd.value) - if has_no_annotations { r#""annotations":{},"#.len() } else { 0 };
    let excess = match context.max_size {
        Some(MaxSize::Apply) => applied_size(crd, bytes).saturating_sub(ANNOTATIONS_LIMIT),
        Some(MaxSize::Bytes(most)) => bytes.saturating_sub(most),
        _ => 0,
    };
    if excess > 0 {
        return shorten(crd, excess, faults);
    }
    if bytes < ANNOTATIONS_LIMIT / 2 {
        return;
    }
    let schemas = crd.versions().iter().filter_map(|version| version.field("schema"));
    let stored = bytes - if crd.versions_share("schema") { schemas.skip(1).map(json_size::of).sum() } else { 0 };
    let blame = |fits: &dyn Fn(usize) -> bool| match context.unconverted_bytes.filter(|&before| fits(before)) {
        Some(before) => format!("; it had {before} before the conversion to v1, which {}", growth(crd, context)),
        None => String::new(),
    };
    if bytes > REQUEST_LIMIT || stored + ADDED_BY_SERVER > STORAGE_LIMIT {
        let cause = blame(&|before| before + ADDED_BY_SERVER <= STORAGE_LIMIT);
        let problem = format!("at {bytes} bytes, the CRD is too large to be stored{cause}");
        faults
            .rejects(ptr!["spec"], problem)
            .help("pass --max-size 1500000 to shorten its descriptions, or split the CRD");
    } else if applied_size(crd, bytes) > ANNOTATIONS_LIMIT {
        let cause = blame(&|before| applied_size(crd, before) <= ANNOTATIONS_LIMIT);
        let problem = format!(
            "at {bytes} bytes, the CRD is too large for client-side `kubectl apply`, whose limit is \
            {ANNOTATIONS_LIMIT}{cause}"
        );
        faults
            .warns(ptr!["metadata", "name"], problem)
            .help("use `kubectl apply --server-side`, or pass --max-size apply");
    }
}

/// What the conversion to v1 does to make a CRD larger.
fn growth(crd: Crd, context: &Context) -> &'static str {
    match (crd.versions().len() > 1 && crd.versions_share("schema"), context.keeps_unknown) {
        (true, true) => "repeats the schema in each version and, without --prune, marks each object",
        (true, false) => "repeats the schema in each version",
        (false, true) => "marks each object unless you pass --prune",
        (false, false) => "adds the fields that v1 needs",
    }
}

fn first_sentence(text: &str) -> &str {
    let mut stops = text.match_indices('.').map(|(stop, _)| stop + 1);
    let ends_sentence = |&end: &usize| {
        text[end..].starts_with([' ', '\n']) && !text[..end].ends_with("e.g.") && !text[..end].ends_with("i.e.")
    };
    &text[..stops.find(ends_sentence).unwrap_or(text.len())]
}

fn shorten(crd: Crd, excess: usize, faults: &mut Faults) {
    let mut descriptions = Vec::new();
    for root in crd.roots() {
        each_schema(root.schema, &root.pointer, &mut |schema, at| {
            let (depth, has_others) = (at.count() - root.pointer.count(), entries(schema).count() > 1);
            descriptions.extend(schema.text("description").map(|text| (depth, at.at("description"), text, has_others)));
        });
    }
    descriptions.sort_by_key(|(depth, _, text, _)| std::cmp::Reverse((*depth, text.len())));
    let (mut saved, mut patch) = (0, Vec::new());
    for level in descriptions.chunk_by(|first, second| first.0 == second.0) {
        let mut kept: Vec<_> = level.iter().map(|(_, _, text, _)| Some(*text)).collect();
        for (index, (_, _, text, _)) in level.iter().enumerate() {
            if saved < excess {
                kept[index] = Some(first_sentence(text));
                saved += json_size::of_string(text) - json_size::of_string(first_sentence(text));
            }
        }
        for (index, (_, at, text, has_others)) in level.iter().enumerate() {
            if saved < excess {
                saved += kept[index].take().map_or(0, json_size::of_string)
                    + r#""description":"#.len()
                    + usize::from(*has_others);
            }
            patch.extend(
                kept[index].map_or(Some(remove(at.clone())), |short| (short != *text).then(|| set(at.clone(), short))),
            );
        }
    }
    let fault = faults.needs_change(ptr!["spec"], format!("the CRD is {excess} bytes larger than --max-size allows"));
    match excess.checked_sub(saved).filter(|&left| left > 0) {
        Some(left) => fault.help(format!(
            "removing every description is not enough, by {left} bytes; use `kubectl apply --server-side`"
        )),
        None => fault.fix(Same, format!("shortened or removed the {} deepest descriptions", patch.len()), patch),
    }
}
