//! `--installed` and `--resources`. `tests/real` applies the outputs for `tests/upgrades` to servers.

use serde_json::json;

use crate::support::*;

const PORTS: &str = "tests/upgrades/container-port-protocol.1.18";

#[test]
fn each_upgrade_is_repaired_once_or_refused() {
    for folder in files_in(&project("tests/upgrades")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let (target, folder) = (name.split_once('.').unwrap().1, format!("tests/upgrades/{name}"));
        let flags = format!("--target {target} --installed {folder}/old.yaml --resources {folder}/stored.yaml");
        let run = crdfix(&format!("{flags} {folder}/new.yaml"), "");
        if name.starts_with("refused-") {
            run.fails(1, "nothing was changed");
        } else {
            let output = run.exits(0).stdout;
            assert_eq!(crdfix(&flags, &output).exits(0).stdout, output, "{name}");
        }
    }
}

#[test]
fn a_list_map_key_gets_its_known_default_only_where_requiring_it_could_harm() {
    let repair = |flags: &str| crdfix(&format!("--target 1.29 {flags} {PORTS}/new.yaml"), "").exits(0);
    assert!(
        repair("")
            .says("will refuse every update")
            .stdout
            .contains("[containerPort, protocol]\n                  prop")
    );
    assert!(repair(&format!("--installed {PORTS}/old.yaml")).stdout.contains(r#""default": "TCP""#));
    assert!(repair(&format!("--resources {PORTS}/stored.yaml")).stdout.contains(r#""default": "TCP""#));
    let forgiven = repair(&format!("--installed {PORTS}/new.yaml")).stdout;
    assert_eq!(forgiven, std::fs::read_to_string(project(&format!("{PORTS}/new.yaml"))).unwrap());
}

#[test]
fn a_resource_beside_its_crd_is_named_if_the_repair_harms_it() {
    let kite = |name: &str, line: &str| {
        format!("---\napiVersion: example.com/v1\nkind: Kite\nmetadata: {{name: {name}}}\nlines: [{line}]\n")
    };
    let input = [KITE, &kite("whole", "{side: left}"), &kite("sideless", "{length: 1}")].concat();
    let run = crdfix("--target 1.29", input).exits(0).says("warning[resource-harmed]").says("Kite sideless");
    assert!(!run.stderr.contains("Kite whole"));
}

#[test]
fn the_authors_own_break_is_a_warning_and_harm_an_error() {
    let flags = "--target 1.29 --installed examples/upgrade/installed.yaml examples/upgrade/crd.yaml";
    crdfix(flags, "").exits(0).says("warning[updates]: compared with the installed CRD, this is stricter");
    crdfix(&format!("{flags} --resources examples/upgrade/stored.yaml"), "").fails(1, "Queue shop/orders");
}

#[test]
fn a_failed_export_does_not_pass_for_an_empty_cluster() {
    let folder =
        Folder::with(&[("kite.yaml", KITE), ("failed", ""), ("none", "apiVersion: v1\nitems: []\nkind: List\n")]);
    folder.crdfix("--installed failed kite.yaml").fails(2, "holds no CRD");
    folder.crdfix("--resources failed kite.yaml").fails(2, "holds no custom resource");
    assert_eq!(
        folder.crdfix("--target 1.29 --installed none --resources none kite.yaml").exits(0).stdout,
        repaired_kite()
    );
}

#[test]
fn the_function_and_the_library_take_the_installed_crds() {
    let read = |name: &str| std::fs::read_to_string(project(&format!("examples/upgrade/{name}.yaml"))).unwrap();
    let config =
        "functionConfig: {apiVersion: v1, kind: ConfigMap, data: {installed: examples/upgrade/installed.yaml}}\n";
    let answer = yaml(&crdfix("", resource_list(&[&read("crd")], config)).exits(0).stdout);
    let (mut crd, mut options) = (yaml(&read("crd")), crdfix::Options::default());
    options.installed = Some(vec![yaml(&read("installed"))]);
    crdfix::repair_value(&mut crd, &options).unwrap();
    for kept in [&answer["items"][0], &crd].map(|crd| &crd["spec"]["versions"][1]) {
        assert_eq!((&kept["name"], &kept["served"]), (&json!("v1alpha1"), &json!(false)));
    }
}

#[test]
fn the_marks_of_one_repair_survive_the_next() {
    let spec = json!({"type": "object", "properties": {"size": {"type": "integer", "default": 1}}});
    let old = crd_with("v1beta1", json!({"type": "object"})).to_string();
    let folder = Folder::with(&[("installed.yaml", &old), ("crd.yaml", &crd_with("v1", spec).to_string())]);
    let repair =
        |flags: &str| folder.crdfix(&format!("-t 1.34 --installed installed.yaml {flags} crd.yaml")).exits(0).stdout;
    let marks = |output: &str| output.matches("x-kubernetes-preserve-unknown-fields").count();
    let first = repair("");
    std::fs::write(folder.path("installed.yaml"), &first).unwrap();
    assert_eq!([marks(&first), marks(&repair("")), marks(&repair("--prune"))], [2, 2, 0]);
}
