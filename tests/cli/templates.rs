//! Helm templates. `tests/real` renders repaired charts with Helm.

use crate::support::*;

fn chart(template: &str) -> Folder {
    Folder::with(&[("Chart.yaml", "name: kites\n"), ("templates/crd.yaml", template)])
}

fn repaired(flags: &str, template: &str) -> String {
    let folder = chart(template);
    folder.crdfix(&format!("{flags} --lenient --in-place templates/crd.yaml")).exits(0);
    folder.crdfix(&format!("{flags} --check .")).exits(0);
    folder.read("templates/crd.yaml")
}

fn own(name: &str) -> String {
    std::fs::read_to_string(project("tests/chart/templates").join(name)).unwrap()
}

#[test]
fn conversions_and_repairs_in_branches_keep_every_action() {
    insta::assert_snapshot!("template-up", repaired("--target 1.34", &own("old.yaml")));
    insta::assert_snapshot!("template-down", repaired("--target 1.15", &own("new.yaml")));
}

#[test]
fn a_template_as_an_editor_on_windows_saves_it_gets_the_same_repair() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for template in [own("old.yaml"), own("new.yaml")] {
        assert_eq!(repaired("--target 1.34", &saved(&template)), saved(&repaired("--target 1.34", &template)));
    }
}

#[test]
fn a_finding_has_its_line_in_the_template() {
    let template = format!("{{{{- if .Values.a }}}}\n{{{{/* Two\nlines. */}}}}\n{KITE}{{{{- end }}}}\n");
    chart(&template).crdfix("--check --target 1.34 .").exits(1).says("templates/crd.yaml:33:");
    assert_eq!(repaired("--target 1.34", &template), template.replace(KITE, &repaired_kite()));
}

#[test]
fn what_depends_on_an_action_is_unchecked_and_not_guessed() {
    for (written, action) in
        [("maximum: 120", "maximum: {{ .Values.most }}"), ("type: integer", "type: \"{{ .Values.type }}\"")]
    {
        let template = repaired_kite().replace(written, action);
        assert_eq!(repaired("--target 1.34", &template), template);
        chart(&template).crdfix("--check .").exits(0).says("{{ .Values.").says("is not checked").says("1 unchecked");
        chart(&template).crdfix("--check --strict .").exits(1).says("error[helm-template]");
    }
    let with_more = KITE.replace(
        "              type: object\n",
        "              type: object\n              {{- toYaml .Values.more | nindent 14 }}\n",
    );
    assert_eq!(repaired("--target 1.34", &with_more), with_more);
}

#[test]
fn an_edit_that_is_not_safe_names_the_action_and_changes_nothing() {
    let hidden_schema = own("old.yaml").replace(
        "          properties:\n",
        "          properties:\n            {{- include \"more\" . | nindent 12 }}\n",
    );
    let optional_key = KITE.replace(
        "            - side\n",
        "            - side\n            {{- if .Values.long }}\n            - length\n            {{- end }}\n",
    );
    for (template, action) in
        [(hidden_schema, "{{- include \"more\" . | nindent 12 }}"), (optional_key, "{{- if .Values.long }}")]
    {
        let folder = chart(&template);
        folder.crdfix("--target 1.34 --in-place .").exits(1).says("error[helm-template]").says(&format!("`{action}`"));
        assert_eq!(folder.read("templates/crd.yaml"), template);
    }
}

#[test]
fn a_template_that_cannot_be_followed_is_refused_or_skipped_with_its_cause() {
    for (template, cause) in [
        (format!("{{{{ if .Values.a }}}}\n{KITE}"), "has no `end`"),
        (format!("{KITE}{{{{ end }}}}\n"), "no block is open"),
        (KITE.replace("scope: Namespaced", "scope: {{ .Values.scope"), "not closed"),
        (
            KITE.replace("  scope: Namespaced\n", "  {{ if .Values.a }}scope: Namespaced\n  {{ end }}\n"),
            "middle of a line",
        ),
        (
            KITE.replace("  scope: Namespaced\n", "  {{- if .Values.a -}}\n  scope: Namespaced\n  {{- end }}\n"),
            "takes the indentation",
        ),
    ] {
        chart(&template).crdfix("--check templates/crd.yaml").exits(2).says(cause);
        chart(&template).crdfix("--check .").exits(0).says("skipped").says(cause);
        chart(&template).crdfix("--check --strict .").exits(1);
    }
}

#[test]
fn with_many_conditions_each_branch_is_still_checked() {
    let field = |number: usize| {
        let fault = if number == 8 { "uniqueItems: true" } else { "maxItems: 3" };
        let schema = format!(
            "          list{number}:\n            type: array\n            items: {{type: string}}\n            {fault}\n"
        );
        format!("          {{{{- if not .Values.no{number} }}}}\n{schema}          {{{{- end }}}}\n")
    };
    let template = repaired_kite() + &String::from_iter((0..10).map(field));
    chart(&template).crdfix("--check .").exits(1).says("error[unique-items]").says("no combination");
    assert_eq!(
        repaired("--target 1.34", &template),
        template.replace("uniqueItems: true", "x-kubernetes-list-type: set")
    );
}

#[test]
fn a_conversion_is_refused_where_an_action_would_write_something_else() {
    let (old, length) = (own("old.yaml"), "              maximum: {{ .Values.longest }}\n");
    let in_loop = old
        .replace("  - name: v1\n", "  {{- range .Values.versions }}\n  - name: {{ . }}\n")
        .replace("storage: true\n", "storage: true\n  {{- end }}\n");
    let assigned = "  {{- $most := 3 }}\n  subresources:\n    status: {}\n  validation:\n";
    for template in [
        old.replace("preserveUnknownFields: false", "preserveUnknownFields: {{ .Values.keep }}"),
        old.replace("type: integer", "type: {{ .Values.type }}"),
        old.replace(length, "              enum: {{ include \"lengths\" . }}\n"),
        old.replace(length, "              enum: {{ toYaml .Values.lengths | nindent (int 14) }}\n"),
        old.replace(".Values.longest", "$most").replace("  validation:\n", assigned),
        in_loop,
    ] {
        let folder = chart(&template);
        folder.crdfix("--target 1.34 --in-place .").exits(1).says("error[helm-template]");
        assert_eq!(folder.read("templates/crd.yaml"), template);
    }
    let members = |width: usize| format!("enum:\n{{{{ toYaml .Values.lengths | indent {width} }}}}\n");
    let with_members = old.replace("maximum: {{ .Values.longest }}\n", &members(14));
    assert!(repaired("--target 1.34", &with_members).contains(&members(16)));
    let quoted = "              title: {{ .Values.title | indent 2 | quote }}\n";
    assert!(repaired("--target 1.34", &old.replace(length, quoted)).contains(quoted));
}

#[test]
fn the_habits_of_real_charts_are_followed() {
    let name = "  name: kites.example.com\n";
    for (before, metadata, after) in [
        ("# START {{- if .Values.a }}\n", "", "# END {{- end }}\n"),
        ("{{- define \"a\" -}}\nb: c\n{{- end -}}\n", "", ""),
        ("", "  labels:\n    a: b\n    # More {{- include \"labels\" . | nindent 4 }}\n", ""),
        (
            "",
            "  labels:\n    {{- range $key, $value := .Values.a }}\n    {{ $key }}: {{ $value }}\n    {{- end }}\n",
            "",
        ),
        (
            "",
            "  {{- if eq .Values.a 1 }}\n  labels: {}\n  {{- end }}\n  {{- if ne .Values.a 1 }}\n  labels: {a: b}\n  {{- end }}\n",
            "",
        ),
        ("", "  annotations:\n    note: a text that\n      {{`{{ goes }}`}}\n      on\n", ""),
    ] {
        let template = |crd: &str| format!("{before}{}{after}", crd.replace(name, &format!("{name}{metadata}")));
        assert_eq!(repaired("--target 1.34", &template(KITE)), template(&repaired_kite()));
    }
}
