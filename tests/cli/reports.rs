//! Where `--report` goes.

use crate::support::*;

#[test]
fn a_report_replaces_an_older_report_but_no_manifest() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", KITE)]);
    std::fs::write(folder.path("wide.yaml"), utf16(KITE)).unwrap();
    folder.crdfix("--check --report a.yaml b.yaml").fails(2, "would replace the manifest a.yaml");
    folder.crdfix("--check --report wide.yaml b.yaml").fails(2, "would replace the manifest wide.yaml");
    assert_eq!(folder.read("a.yaml"), KITE);
    for _ in 0..2 {
        folder.crdfix("--report report.json a.yaml").exits(0);
    }
    assert!(folder.read("report.json").contains("list-map-keys"));
}

#[test]
fn a_report_to_an_open_stream_is_added_to_it() {
    for destination in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>", "- >>"] {
        let folder = Folder::with(&[("a.yaml", KITE), ("log", "apiVersion, earlier\n")]);
        folder.shell(&format!("\"$0\" --quiet --in-place a.yaml --report {destination} log")).exits(0);
        let report = yaml(folder.read("log").strip_prefix("apiVersion, earlier\n").expect(destination));
        assert_eq!(report[0]["tags"]["rule"], "list-map-keys", "{destination}");
        assert_eq!(files_in(&folder.path("")).len(), 2);
    }
}

#[test]
fn a_dash_is_standard_output_unless_something_else_goes_there() {
    assert_eq!(yaml(&crdfix("--check --report -", KITE).exits(1).stdout)[0]["tags"]["rule"], "list-map-keys");
    crdfix("--report -", KITE).fails(2, "where the documents would go");
    crdfix("--report /dev/stdout", KITE).fails(2, "where the documents would go");
    crdfix("--check --diff --report -", KITE).fails(2, "where the diff would go");
    crdfix("--check --report -", resource_list(&[KITE], "")).fails(2, "where the documents would go");
}
