//! Lets Flux and Argo CD deploy each overlay, so that the commands for apps see it too.

const URL: &str = "https://example.com/fleet.git";

/// Returns the manifests of the directory `fleet`. The Flux variable `TOKEN` comes from a Secret.
pub(super) fn manifests(overlays: &[&str]) -> String {
    let mut objects = vec![
        object(
            "source.toolkit.fluxcd.io/v1",
            "GitRepository",
            "fleet",
            &format!("spec: {{interval: 1m, url: '{URL}'}}"),
        ),
        object("v1", "Secret", "variables", "stringData: {TOKEN: SECRET}"),
        flux("fleet", ""),
    ];
    for overlay in overlays {
        objects.push(flux(overlay, "postBuild: {substituteFrom: [{kind: Secret, name: variables}]}"));
        let spec = format!(
            "spec: {{project: default, source: {{repoURL: '{URL}', path: {overlay}}}, \
             destination: {{server: 'https://kubernetes.default.svc', namespace: {overlay}}}}}"
        );
        objects.push(object("argoproj.io/v1alpha1", "Application", &format!("argo-{overlay}"), &spec));
    }
    objects.join("---\n")
}

fn flux(directory: &str, more: &str) -> String {
    let source = "sourceRef: {kind: GitRepository, name: fleet}";
    let spec = format!("spec: {{interval: 1m, prune: true, path: ./{directory}, {source}, {more}}}");
    object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", directory, &spec)
}

fn object(api_version: &str, kind: &str, name: &str, rest: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}, namespace: flux-system}}\n{rest}\n")
}
