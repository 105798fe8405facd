//! Inputs of about 10 MB, made from a folder of CRDs.
//!
//! A child's peak memory starts from that of its parent, so only the places of documents are held, not their text.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files::{SAMPLE_BYTES, yaml_files};
use crate::measure::Command;

pub const SMALL: &str = "\
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names:
    kind: Kite
    plural: kites
  scope: Namespaced
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          properties:
            lineLength:
              type: integer
              maximum: 120
";

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Stream,
    ResourceList,
}

#[derive(Clone)]
struct Document {
    file: PathBuf,
    span: Range<usize>,
    api_version: String,
}

pub struct Corpus(Vec<Document>);

fn value_of<'a>(document: &'a str, prefix: &str) -> Option<&'a str> {
    document.lines().find_map(|line| line.strip_prefix(prefix)).map(|value| value.trim_matches(['"', '\'']))
}

impl Corpus {
    pub fn read(folders: &[&Path]) -> Result<Corpus> {
        let mut documents = Vec::new();
        for file in folders.iter().map(|folder| yaml_files(folder)).collect::<Result<Vec<_>>>()?.concat() {
            let text = std::fs::read_to_string(&file)?;
            for document in text.split("\n---").map(|document| document.trim_start_matches("---")) {
                let start = document.as_ptr().addr() - text.as_ptr().addr();
                // kustomize refuses a repeated key, and some real files have one.
                let is_usable =
                    value_of(document, "  group: ").is_some() && document.matches("\n  versions:").count() < 2;
                if let (Some("CustomResourceDefinition"), Some(api), true) =
                    (value_of(document, "kind: "), value_of(document, "apiVersion: "), is_usable)
                {
                    documents.push(Document {
                        file: file.clone(),
                        span: start..start + document.len(),
                        api_version: api.to_owned(),
                    });
                }
            }
        }
        ensure!(!documents.is_empty(), "{folders:?} hold no CRD in block YAML");
        Ok(Corpus(documents))
    }

    /// The CRDs whose apiVersion ends so, taken evenly from the whole folder and repeated if there are too few.
    pub fn sample(&self, api_version: &str) -> Corpus {
        let matching: Vec<_> = self.0.iter().filter(|document| document.api_version.ends_with(api_version)).collect();
        let strided = (0..7).flat_map(|offset| matching.iter().skip(offset).step_by(7)).cycle();
        let mut bytes = 0;
        let has_room = |document: &&&Document| {
            bytes += document.span.len();
            bytes - document.span.len() < SAMPLE_BYTES
        };
        Corpus(strided.take_while(has_room).map(|&document| document.clone()).collect())
    }

    /// The CRDs as a program writes them.
    pub fn through(&self, program: &str, flags: &str, scratch: &Path) -> Result<Corpus> {
        let (input, folder) = (scratch.join("input.yaml"), scratch.join("through"));
        std::fs::create_dir_all(&folder)?;
        for (index, part) in self.0.chunks(10).enumerate() {
            Corpus(part.to_vec()).write(&input, Shape::Stream, 1)?;
            Command::new(program)
                .flags(flags)
                .stdin(&input)
                .run(File::create(folder.join(format!("{index:05}.yaml")))?.into())?;
        }
        Corpus::read(&[&folder])
    }

    pub fn write(&self, file: &Path, shape: Shape, copies: usize) -> Result<()> {
        let mut out = BufWriter::new(File::create(file)?);
        if let Shape::ResourceList = shape {
            out.write_all(b"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n")?;
        }
        for (index, document) in self.0.iter().cycle().take(self.0.len() * copies).enumerate() {
            let text = std::fs::read_to_string(&document.file)?;
            let text = &text[document.span.clone()];
            let group = value_of(text, "  group: ").unwrap_or_default();
            let mut marker = if let Shape::Stream = shape { "---\n" } else { "- " };
            for line in text.lines().skip_while(|line| line.trim().is_empty() || line.starts_with('#')) {
                // Each CRD gets a group of its own, since kustomize refuses two of one name.
                let names_group = line.starts_with("  group: ") || line.starts_with("  name: ");
                let line =
                    if names_group { line.replacen(group, &format!("c{index}.{group}"), 1) } else { line.to_owned() };
                writeln!(out, "{}{line}", if line.is_empty() { "" } else { marker })?;
                marker = if let Shape::Stream = shape { "" } else { "  " };
            }
        }
        Ok(out.flush()?)
    }
}
