//! One attempt to inline every reference of a CRD within a budget.

use std::collections::HashMap;
use std::sync::LazyLock;

use crdfix_gocompat::json_size;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::dialect::disturb_each_other;
use crdfix_schema::edit::is_bare_object;
use crdfix_schema::keywords::{ADDITIONAL, ANNOTATIONS, JUNCTORS, PRESERVE};
use crdfix_schema::types::{Types, int_or_string_branches};
use crdfix_schema::{ChildPointer, Crd, ReadFields, Root, Step, children, each_schema, entries, has_references};
use json_patch::PatchOperation;
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::{Value, json};

use crate::rule::patch::{append, copy, keep_fields, relocate, remove, set};
use crate::rule::{Context, Faults, Fix, Harm, Problem, quoted};
use crate::{Bulk, limits};

/// Keywords of a definition that are about the definition, not about values.
const NOT_COPIED: [&str; 7] = ["definitions", "$defs", "$schema", "$id", "id", "$anchor", "$dynamicAnchor"];

/// Stands for a definition that is `false`.
static NOTHING: LazyLock<Value> = LazyLock::new(|| json!({"not": {}}));

pub(super) enum Overflow {
    Size,
    Nesting,
    /// Long keys stand above too many values.
    Paths,
    /// Too large, and a cycle is among the causes, so cutting earlier may help.
    Cycles,
}

/// How far references are followed.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// How often a definition may be inlined within itself.
    pub unrolls: usize,
    /// How many definitions may be inlined within each other.
    pub nesting: usize,
}

/// A schema that a reference names.
struct Definition<'a> {
    schema: &'a Value,
    is_external: bool,
    /// Where it stands in the CRD, if no edit touches it there, so that it can be copied with its comments.
    source: Option<PointerBuf>,
}

pub(super) struct Expansion<'a> {
    crd: Crd<'a>,
    root: &'a Root<'a>,
    /// The definitions of the root by the reference that their `$id` or `$anchor` answers to.
    names: HashMap<String, (&'a Value, PointerBuf)>,
    context: &'a Context<'a>,
    depth: Depth,
    bytes: usize,
    path_bytes: usize,
    has_cycle: bool,
    /// The definitions that are being inlined, outermost first.
    open: Vec<&'a Value>,
    is_external: bool,
    pending: Pending<'a>,
    faults: Faults<'static>,
}

/// What has been done for the reference of the input that is being inlined.
#[derive(Default)]
struct Pending<'a> {
    patch: Vec<PatchOperation>,
    was_cut: bool,
    /// The first reference in it that leads nowhere.
    unresolved: Option<&'a str>,
    /// The last that names none of the schema's own definitions.
    dangling: Option<&'a str>,
}

/// Whether a keyword can be written where these schemas have theirs. Their own `$ref` is gone by then.
fn is_free(keyword: &str, occupants: &[&Value]) -> bool {
    keyword == "$ref" || !occupants.iter().any(|occupant| occupant.has(keyword))
}

fn named_definitions<'a>(root: &Root<'a>) -> HashMap<String, (&'a Value, PointerBuf)> {
    let own =
        root.schema.text("$dynamicAnchor").map(|anchor| (format!("#{anchor}"), (root.schema, root.pointer.clone())));
    let mut names = HashMap::from_iter(own);
    children(root.schema, |step, schema| {
        if matches!(step, Step::Member("definitions" | "$defs", _)) {
            let anchor = schema.text("$anchor").or(schema.text("$dynamicAnchor")).map(|anchor| format!("#{anchor}"));
            let own = anchor.into_iter().chain(schema.text("$id").map(str::to_owned));
            names.extend(own.map(|name| (name, (schema, step.from(&root.pointer)))));
        }
    });
    names
}

impl<'a> Expansion<'a> {
    pub fn run(
        crd: Crd<'a>,
        roots: &'a [Root<'a>],
        context: &'a Context<'a>,
        depth: Depth,
    ) -> Result<Faults<'static>, Overflow> {
        let mut expansion = Expansion {
            crd,
            root: &roots[0],
            names: HashMap::new(),
            context,
            depth,
            bytes: 0,
            path_bytes: 0,
            has_cycle: false,
            open: Vec::new(),
            is_external: false,
            pending: Pending::default(),
            faults: Faults::default(),
        };
        for root in roots {
            (expansion.root, expansion.names, expansion.open) = (root, named_definitions(root), vec![root.schema]);
            expansion.walk(root.schema, &root.pointer, &[])?;
        }
        Ok(expansion.faults)
    }

    fn resolve(&self, reference: &str) -> Option<Definition<'a>> {
        if let Some((schema, at)) = self.names.get(reference).filter(|_| !self.is_external) {
            return Some(Definition {
                schema,
                is_external: false,
                source: Some(at.clone()).filter(|at| *at != self.root.pointer),
            });
        }
        let (file, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8().ok()?;
        let pointer = Pointer::parse(&fragment).ok()?;
        let is_schema = |value: &&Value| value.is_object() || value.is_boolean();
        let local = || {
            let own = pointer.resolve(self.root.schema).ok();
            let is_stable = own.is_some() && (fragment.starts_with("/definitions/") || fragment.starts_with("/$defs/"));
            let schema = own.or_else(|| pointer.resolve(self.crd.value).ok()).filter(is_schema)?;
            Some(Definition {
                schema,
                is_external: false,
                source: is_stable.then(|| self.root.pointer.concat(pointer)),
            })
        };
        // A definition with an `$id` is a document of its own.
        let enclosed = || {
            let is_document = |schema: &&&Value| schema.text("$id").is_some_and(|id| !id.starts_with('#'));
            let schema = pointer.resolve(*self.open[1..].iter().rfind(is_document)?).ok().filter(is_schema)?;
            Some(Definition { schema, is_external: false, source: None })
        };
        let external = || {
            let document = self.context.options.openapi.as_ref()?;
            let name = pointer.last().map_or(file.into(), |name| name.decoded().into_owned());
            let by_name = || {
                [&document["definitions"], &document["components"]["schemas"], &document["$defs"]]
                    .into_iter()
                    .find_map(|holder| holder.get(&name))
            };
            let schema = pointer
                .resolve(document)
                .ok()
                .filter(|_| reference.contains('#'))
                .or_else(by_name)
                .filter(is_schema)?;
            Some(Definition { schema, is_external: true, source: None })
        };
        if file.is_empty() && !self.is_external { enclosed().or_else(local).or_else(external) } else { external() }
    }

    /// Inlines the references in a schema that stands, or is about to stand, at `at`. Returns whether it was cut.
    /// `outer` holds the earlier links of a chain of references, whose keywords stand there too.
    fn walk(&mut self, schema: &'a Value, at: &PointerBuf, outer: &[&'a Value]) -> Result<bool, Overflow> {
        if at.count() > limits::NESTING || self.open.len() > limits::NESTING {
            return Err(Overflow::Nesting);
        }
        let mut inside = Vec::new();
        children(schema, |step, child| inside.push((step, child)));
        let (mut was_cut, mut in_one_of, mut in_not) = (false, false, false);
        for (step, child) in
            inside.into_iter().filter(|(step, _)| !matches!(step, Step::Member("definitions" | "$defs", _)))
        {
            let is_cut = self.walk(child, &step.from(at), &[])?;
            in_one_of |= is_cut && matches!(step, Step::Branch("oneOf", _));
            in_not |= is_cut && step == Step::Not;
            // Where these match more, they refuse more.
            match step {
                Step::Keyword("if") if is_cut => self.pending.patch.push(remove(at.at("if"))),
                Step::Keyword("contains") if is_cut && schema.has("maxContains") => {
                    self.pending.patch.push(remove(at.at("maxContains")))
                }
                _ => {}
            }
            was_cut |= is_cut;
        }
        if let Some(reference) = schema["$ref"].as_str() {
            was_cut |= self.inline(schema, reference, at, outer)?;
        }
        // Branches that are references are not known to exclude each other, and `anyOf` may be taken.
        if in_one_of {
            let holder = if schema.has("$ref") || schema.has("anyOf") || schema.has("allOf") {
                at.at("allOf").at(0usize)
            } else {
                at.clone()
            };
            if holder != *at {
                let is_listed = schema.has("allOf") || schema["$ref"].is_string();
                self.pending.patch.push(if is_listed {
                    set(holder.clone(), json!({}))
                } else {
                    set(at.at("allOf"), json!([{}]))
                });
            }
            self.pending.patch.push(relocate(at.at("oneOf"), holder.at("anyOf")));
        }
        self.pending.patch.extend(in_not.then(|| remove(at.at("not"))));
        if self.open.len() == 1 {
            let patch = std::mem::take(&mut self.pending.patch);
            self.faults.step(at.clone(), "a cut reference makes a branch here match more", patch);
        }
        Ok(was_cut)
    }

    fn inline(
        &mut self,
        referrer: &'a Value,
        reference: &'a str,
        at: &PointerBuf,
        outer: &[&'a Value],
    ) -> Result<bool, Overflow> {
        let mut occupants = [outer, &[referrer]].concat();
        self.pending.patch.push(remove(at.at("$ref")));
        let definition = self.resolve(reference).map(|found| match *found.schema == false {
            true => Definition { schema: &NOTHING, source: None, ..found },
            false => found,
        });
        let clashes = |definition: &Definition<'a>| {
            let is_own = |key: &str| {
                ANNOTATIONS.contains(&key) || key == "default" || NOT_COPIED.contains(&key) || key == "$ref"
            };
            entries(definition.schema).any(|(key, value)| {
                let mut written = occupants.iter().filter_map(|occupant| occupant.field(key));
                let is_disturbed =
                    occupants.iter().any(|occupant| disturb_each_other(occupant, definition.schema, key));
                // It must not come to see the fields that the referrer names.
                let looks_around = key.starts_with("unevaluated") && occupants.iter().any(|it| entries(it).count() > 1);
                !is_own(key) && (is_disturbed || looks_around || written.any(|own| own != value || key != "type"))
            })
        };
        let mut place = at.clone();
        if JUNCTORS.iter().any(|junctor| referrer.has(junctor)) || definition.as_ref().is_some_and(clashes) {
            self.pending.patch.extend(append(referrer, at, "allOf", vec![json!({})]));
            place = at.at("allOf").at(referrer.list("allOf").len());
            occupants.clear();
        }
        let was_cut = match definition {
            // Beside definitions of its own, a schema is not waiting for --openapi: the name is a mistake.
            None if reference.starts_with("#/")
                && ["definitions", "$defs"].iter().any(|key| self.root.schema.has_members(key)) =>
            {
                self.pending.dangling = Some(reference);
                true
            }
            None => {
                self.pending.unresolved.get_or_insert(reference);
                false
            }
            Some(definition) if self.is_too_deep(definition.schema) => {
                self.cut(definition.schema, &place, &occupants);
                true
            }
            Some(definition) => self.copy_in(definition, reference, &place, &occupants)?,
        };
        if self.open.len() == 1 {
            self.report(reference, at);
        }
        Ok(was_cut)
    }

    fn is_too_deep(&mut self, definition: &Value) -> bool {
        let repeats = self.open.iter().filter(|open| std::ptr::eq(**open, definition)).count();
        self.has_cycle |= repeats > 0 || self.depth.nesting < usize::MAX;
        repeats > self.depth.unrolls || (self.open.len() > self.depth.nesting && has_references(definition))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Overflow> {
        self.bytes += bytes;
        match self.has_cycle {
            true if self.bytes > limits::REF_UNROLL_BYTES && self.depth.nesting > 1 => Err(Overflow::Cycles),
            true if self.path_bytes > limits::PATH_BYTES / 2 && self.depth.nesting > 1 => Err(Overflow::Cycles),
            _ if self.bytes > limits::REF_BYTES => Err(Overflow::Size),
            _ if self.path_bytes > limits::PATH_BYTES => Err(Overflow::Paths),
            _ => Ok(()),
        }
    }

    /// Ends a cycle with a node that keeps the type and all data.
    fn cut(&mut self, definition: &Value, at: &PointerBuf, occupants: &[&Value]) {
        self.pending.was_cut = true;
        self.bytes += 64;
        let name = Types::declared(definition).name();
        self.pending.patch.extend(name.filter(|_| is_free("type", occupants)).map(|name| set(at.at("type"), name)));
        if self.context.prunes && matches!(name, None | Some("object")) {
            self.pending.patch.push(set(at.at(PRESERVE), true));
        }
    }

    fn copy_in(
        &mut self,
        definition: Definition<'a>,
        reference: &str,
        at: &PointerBuf,
        occupants: &[&'a Value],
    ) -> Result<bool, Overflow> {
        let schema = definition.schema;
        let longest_path = at.as_str().len().max(definition.source.as_ref().map_or(0, |source| source.as_str().len()));
        self.path_bytes += longest_path;
        for (key, value) in
            entries(schema).filter(|(key, _)| !NOT_COPIED.contains(&key.as_str()) && is_free(key, occupants))
        {
            self.path_bytes += Bulk::of(value, longest_path + key.len()).path_bytes;
            self.spend(key.len() + json_size::of(value))?;
            self.pending.patch.push(
                definition
                    .source
                    .as_ref()
                    .map_or_else(|| set(at.at(key), value.clone()), |source| copy(source.at(key), at.at(key))),
            );
        }
        self.spend(16)?;
        // Kubernetes publishes these two as strings, though they take numbers as well.
        let takes_integers = schema["format"] == "int-or-string" || reference.ends_with("api.resource.Quantity");
        if takes_integers && schema["type"] == "string" && !schema.has("anyOf") {
            self.pending
                .patch
                .extend(["type", "format"].into_iter().filter(|key| schema.has(key)).map(|key| remove(at.at(key))));
            self.pending.patch.push(set(at.at("anyOf"), int_or_string_branches()));
        }
        if self.context.prunes {
            each_schema(schema, at, &mut |inner, place| {
                let is_copied =
                    !place.as_str()[at.as_str().len()..].split('/').nth(1).is_some_and(|key| NOT_COPIED.contains(&key));
                if (is_bare_object(inner) || (inner[ADDITIONAL] == true && inner["type"] == "object")) && is_copied {
                    self.pending.patch.extend(keep_fields(inner, place));
                }
            });
        }
        let was_external = std::mem::replace(&mut self.is_external, definition.is_external);
        self.open.push(schema);
        let was_cut = self.walk(schema, at, occupants);
        self.open.pop();
        self.is_external = was_external;
        was_cut
    }

    /// Makes a fault of all that was done for one reference of the input.
    fn report(&mut self, reference: &str, at: &PointerBuf) {
        let Pending { patch, was_cut, unresolved, dangling } = std::mem::take(&mut self.pending);
        let at = at.at("$ref");
        if let Some(unresolved) = unresolved {
            let fault = self.faults.rejects(at, format!("the reference {} leads nowhere", quoted(unresolved)));
            fault.set_aside = patch;
            return fault.help(
                "pass the document that defines it with --openapi FILE, or write the schema here; crdfix never fetches",
            );
        }
        let mut action = format!("inlined {}", quoted(reference));
        if was_cut {
            action +=
                &format!(" with its cycles unrolled {} times; data below that is kept unchecked", self.depth.unrolls);
        }
        let (effect, problem) = (if was_cut { Looser } else { Same }, "`$ref` is not supported");
        let Some(dangling) = dangling else { return self.faults.rejects(at, problem).fix(effect, action, patch) };
        let fix =
            Fix::new(Looser, "allowed any value in its place; if it is defined elsewhere, pass --openapi FILE", patch)
                .also(Problem::new(Harm::ServerRejects, at.clone(), problem), effect, action);
        self.faults.rejects(at, format!("the reference {} names no definition", quoted(dangling))).offer(fix);
    }
}
