//! What the values of `templateValues` mean inside a template, and the limits of one.

use crate::support::{Project, Run};

const VALUES: &str = "{ssl: off, quoted: 'off', country: NO, flag: true, nothing: null, words: [on, off], \
                      flags: [true, false], features: [{name: a, enabled: no, beta: true}, {name: b, enabled: yes, beta: false}]}";

fn build(template: &str) -> Run {
    let kustomization = format!("configMapGenerator: [{{name: a, templates: [t], templateValues: {VALUES}}}]");
    Project::with(&[("kustomization.yaml", &kustomization), ("t", template)]).cmgen(&["build"])
}

#[track_caller]
fn assert_renders(cases: &[(&str, &str)]) {
    let template: String = cases.iter().map(|(template, _)| format!("{template}\n")).collect();
    let object: serde_yaml::Value = serde_yaml::from_str(&build(&template).succeeds().stdout).unwrap();
    let rendered: Vec<_> = cases.iter().map(|case| case.0).zip(object["data"]["t"].as_str().unwrap().lines()).collect();
    assert_eq!(rendered, cases);
}

#[test]
fn a_false_word_is_the_text_that_it_is() {
    assert_renders(&[
        ("{{ ssl == 'off' }} {{ ssl != 'off' }} {{ ssl is string }}", "true false true"),
        ("{{ country in ['NO', 'SE'] }} {{ 'off' in words }} {{ {'NO': 1}[country] }}", "true true 1"),
        ("{{ country | lower }} {{ ssl | length }} {{ ssl | tojson }} {{ ssl[:2] }}", "no 3 \"off\" of"),
        ("{{ words | sort | join('<') }} {{ ssl ~ '<' }} {{ words | tojson }}", "off<on off< [\"on\", \"off\"]"),
    ]);
}

#[test]
fn a_false_word_is_false_in_every_condition_unless_it_is_quoted() {
    assert_renders(&[
        ("{% if ssl %}a{% elif quoted %}b{% endif %} {{ 'a' if country else 'b' }}", "b b"),
        (
            "{{ not ssl }} {{ ssl or 'x' }} {{ ssl and 'x' }} {{ quoted and 'x' }} {{ quoted or 'x' }}",
            "true x off x off",
        ),
        ("{{ ssl | bool }} {{ ssl | default('x', true) }} {{ ssl | default('x') }}", "false x off"),
        (
            "{{ words | select | join }} {{ words | reject | join }} {% for w in words if w %}{{ w }}{% endfor %}",
            "on off on",
        ),
        ("{{ features | selectattr('enabled') | join(attribute='name') }}", "b"),
        ("{% macro m(x) %}{{ 'a' if x else 'b' }}{% endmacro %}{{ m(ssl) }}{{ m(flag) }}", "ba"),
    ]);
}

#[test]
fn booleans_and_null_are_spelt_as_in_yaml() {
    assert_renders(&[
        ("{{ 'x=' ~ flag ~ nothing }} {{ flag | string }} {{ (ssl == 'on') ~ '' }}", "x=truenull true false"),
        ("{{ flags | join(',') }} {{ features | join(',', 'beta') }}", "true,false true,false"),
        ("{{ '%s' | format(flag) }} {{ '%d' | format(flag) }} {{ 'x' | replace('x', flag) }}", "true 1 true"),
    ]);
}

#[test]
fn an_undefined_name_is_an_error_at_its_line_wherever_it_is_used() {
    for template in ["{% if flga %}{% endif %}", "{{ not flga }}", "{{ flga or 1 }}", "{{ 'a' ~ flga }}"] {
        build(&format!("\n{template}")).refuses().stderr_has("is not defined").stderr_has("t:2");
    }
}

#[test]
fn variables_and_namespaces_keep_their_values() {
    let collect = "{% set n = namespace(s=[]) %}{% for i in range(300) %}{% set n.s = n.s + [i] %}{% endfor %}";
    assert_renders(&[
        (&format!("{collect}{{{{ n.s | sum }}}}"), "44850"),
        ("{{ [2 * words | length, {'a': ssl}] | tojson }} {{ 'a' | indent(2, true) }}", "[4, {\"a\": \"off\"}]   a"),
        ("{% set a = range(3) | reverse %}{% set b = {'k': a} %}{{ a | first }} {{ b.k | join }}", "2 210"),
    ]);
}

#[test]
fn values_that_nest_without_end_are_refused() {
    let repeated =
        |step| format!("{{% set n = namespace(s=[]) %}}{{% for i in range(90000) %}}{step}{{% endfor %}}{{{{ n }}}}");
    for step in ["{% set n.s = [n.s] %}", "{% set n.s = {'a': n.s} %}", "{% set n.s = n %}", "{% set n.s = [[n]] %}"] {
        build(&repeated(step)).refuses().stderr_has("limit of 200 levels");
    }
    build(&"{% set words = [words] %}".repeat(300)).refuses().stderr_has("limit of 200 levels");
}

#[test]
fn a_chain_renders_up_to_its_limit_and_is_refused_past_it() {
    for (start, link, end) in [
        ("{{ flag", " ~ 1", " }}"),
        ("{{ ssl", " | lower", " }}"),
        ("{{ ssl", " or ssl", " }}"),
        ("{{ ssl", "[0]", " }}"),
        ("{% if ssl %}", "{% elif ssl %}", "{% endif %}"),
    ] {
        let chain = |links| build(&format!("{start}{}{end}", link.repeat(links)));
        chain(5001).refuses().stderr_has("limit of 5000");
        chain(5000).succeeds();
    }
}
