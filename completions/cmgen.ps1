
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'cmgen' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'cmgen'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'cmgen' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Print an overlay''s manifests, as `kustomize build` does')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build overlays and apps, and report the mistakes that a build lets through')
            [CompletionResult]::new('rule', 'rule', [CompletionResultType]::ParameterValue, 'Print the page of one of `check`''s rules, or list the rules')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Name the overlays or the apps, or those that a change affects')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Compare overlays with their snapshots')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show where each key or field came from, what it overrode and who reads it')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what differs between two builds, key by key, and which workloads will restart')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Make the cluster''s ConfigMaps and Secrets exactly those of an overlay')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Write a new kustomization in the working folder')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Change the kustomization in the working folder, and keep every other byte of it')
            [CompletionResult]::new('version', 'version', [CompletionResultType]::ParameterValue, 'Print the release of kustomize that cmgen stands in for, then cmgen''s own')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print the script that completes commands and flags in a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;build' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Print what Flux or Argo CD applies for this app, named by its id or by the end of it')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write to this file; or, if it is a folder, one file for each object')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write to this file; or, if it is a folder, one file for each object')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'With `--all`, leave out the overlays that match, as a line of `.gitignore` would; may repeat')
            [CompletionResult]::new('--style', '--style', [CompletionResultType]::ParameterName, 'How the YAML is written')
            [CompletionResult]::new('--reorder', '--reorder', [CompletionResultType]::ParameterName, 'The order of the objects, where the kustomization has no `sortOptions` [default: legacy]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Build every overlay in and below DIR, each to `PATH/<its path>/manifests.yaml`')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'With `--all`, build the apps, each to `PATH/<its id>/manifests.yaml`')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Hide the values of Secrets, and the hashes made from them, so that the output is safe to commit')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on what `cmgen check` calls an error')
            [CompletionResult]::new('--enable-managedby-label', '--enable-managedby-label', [CompletionResultType]::ParameterName, 'Label each object `app.kubernetes.io/managed-by`')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;check' {
            [CompletionResult]::new('--min-severity', '--min-severity', [CompletionResultType]::ParameterName, 'Show findings of this severity and above')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit 1 for findings of this severity and above')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Silence a rule; may repeat')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the findings are printed')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only the overlays that were affected since the merge base of REF and HEAD')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Exit 1 if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin')
            [CompletionResult]::new('--new-only', '--new-only', [CompletionResultType]::ParameterName, 'With `--since` or `--staged`, report only the findings that the change brought')
            [CompletionResult]::new('--portable', '--portable', [CompletionResultType]::ParameterName, 'Also report what only cmgen can build, and Flux or `kubectl -k` cannot')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Make the edits that leave every build''s bytes the same')
            [CompletionResult]::new('--unsafe-fixes', '--unsafe-fixes', [CompletionResultType]::ParameterName, 'With `--fix`, also make the edits that change the output')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Only the overlays that the changes in git''s index affect, as they are staged')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;rule' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the rules are printed')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;list' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the overlays are printed')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only the overlays that were affected since the merge base of REF and HEAD')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat')
            [CompletionResult]::new('--changed', '--changed', [CompletionResultType]::ParameterName, 'Only the overlays that this file affects, even if it is gone; may repeat')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Only the overlays that the changes in git''s index affect, as they are staged')
            [CompletionResult]::new('--include-bases', '--include-bases', [CompletionResultType]::ParameterName, 'Name every other kustomization too: bases and components')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'Name the Flux Kustomizations and Argo CD Applications, not the overlays')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;test' {
            [CompletionResult]::new('--snapshot-dir', '--snapshot-dir', [CompletionResultType]::ParameterName, 'Keep the snapshots in this folder, not beside the kustomizations')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the results are printed')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Only the overlays that were affected since the merge base of REF and HEAD')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--update', '--update', [CompletionResultType]::ParameterName, 'Rewrite the snapshots, and create them for the overlays under a PATH, or for all if there is none yet')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'Test the Flux Kustomizations and Argo CD Applications, not the overlays')
            [CompletionResult]::new('--require-snapshots', '--require-snapshots', [CompletionResultType]::ParameterName, 'Fail for each overlay that has no snapshot')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Fail for an overlay that is skipped, in full or in part, because it needs the network, helm or a plugin')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Only the overlays that the changes in git''s index affect, as they are staged')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;explain' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Explain this app as Flux or Argo CD deploys it; DIR is then left out')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the explanation is written')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;diff' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'An app in place of DIR; a second one is in place of NEW_DIR')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Compare the working tree with the merge base of REF and HEAD')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How the differences are written')
            [CompletionResult]::new('--kubeconfig', '--kubeconfig', [CompletionResultType]::ParameterName, 'The kubeconfig [default: the files in KUBECONFIG, or ~/.kube/config]')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'The kubeconfig''s context [default: the current one]')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The namespace of objects that name none [default: the context''s]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The namespace of objects that name none [default: the context''s]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Exit 2 if a part of an overlay is skipped because it needs the network, helm or a plugin')
            [CompletionResult]::new('--live', '--live', [CompletionResultType]::ParameterName, 'Compare the ConfigMaps and Secrets in the cluster, as the old side, with those of DIR')
            [CompletionResult]::new('--full', '--full', [CompletionResultType]::ParameterName, 'With --live, show long values in full')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;sync' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Sync this app as Flux or Argo CD deploys it, in place of DIR')
            [CompletionResult]::new('--field-manager', '--field-manager', [CompletionResultType]::ParameterName, 'The field manager that applies the build server-side, and that will own new objects [default: kubectl]')
            [CompletionResult]::new('--keep', '--keep', [CompletionResultType]::ParameterName, 'Keep this many earlier generations of each generator')
            [CompletionResult]::new('--min-age', '--min-age', [CompletionResultType]::ParameterName, 'Keep those superseded less than this long ago, such as 90s, 30m or 7d')
            [CompletionResult]::new('--kubeconfig', '--kubeconfig', [CompletionResultType]::ParameterName, 'The kubeconfig [default: the files in KUBECONFIG, or ~/.kube/config]')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'The kubeconfig''s context [default: the current one]')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The namespace of objects that name none [default: the context''s]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The namespace of objects that name none [default: the context''s]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Fetch nothing: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that name none')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that name none; may repeat')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; may repeat')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print what would change, and write nothing')
            [CompletionResult]::new('--remove-secret-keys', '--remove-secret-keys', [CompletionResultType]::ParameterName, 'Also remove the keys that someone else added to a Secret; their values cannot be printed for recovery')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Also write to objects that a controller owns or Flux manages, and remove keys that Helm or Argo CD set')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Keep running: undo each edit or deletion in the cluster, and sync again when the files change')
            [CompletionResult]::new('--prune', '--prune', [CompletionResultType]::ParameterName, 'Afterwards, list the superseded generations of the overlay''s generators')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Delete those that nothing needs')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, run the programs that exec functions name')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;create' {
            [CompletionResult]::new('--resources', '--resources', [CompletionResultType]::ParameterName, 'Files, folders, patterns and git URLs, separated by commas')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'Set `namespace`')
            [CompletionResult]::new('--nameprefix', '--nameprefix', [CompletionResultType]::ParameterName, 'Set `namePrefix`')
            [CompletionResult]::new('--namesuffix', '--namesuffix', [CompletionResultType]::ParameterName, 'Set `nameSuffix`')
            [CompletionResult]::new('--labels', '--labels', [CompletionResultType]::ParameterName, 'Set `commonLabels` to KEY:VALUE pairs, separated by commas')
            [CompletionResult]::new('--annotations', '--annotations', [CompletionResultType]::ParameterName, 'Set `commonAnnotations` to KEY:VALUE pairs, separated by commas')
            [CompletionResult]::new('--autodetect', '--autodetect', [CompletionResultType]::ParameterName, 'Also list each file in the working folder that holds objects')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Let `--autodetect` look in the folders below as well')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add an entry to a field')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Set a field')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove an entry from a field')
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their successors')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;add' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, folders or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add folders to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add folders or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or sources to an entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or sources to an entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add pairs to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add pairs to `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Add options to `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;add;resource' {
            [CompletionResult]::new('--no-verify', '--no-verify', [CompletionResultType]::ParameterName, 'Add the paths as they are, without looking for them')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;base' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;component' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;generator' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;transformer' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;configmap' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Add to `literals`')
            [CompletionResult]::new('--from-file', '--from-file', [CompletionResultType]::ParameterName, 'Add to `files`: paths or patterns, separated by commas')
            [CompletionResult]::new('--from-env-file', '--from-env-file', [CompletionResultType]::ParameterName, 'Add to `envs`')
            [CompletionResult]::new('--behavior', '--behavior', [CompletionResultType]::ParameterName, 'What to do if a base has the ConfigMap too')
            [CompletionResult]::new('--disableNameSuffixHash', '--disableNameSuffixHash', [CompletionResultType]::ParameterName, 'Make this the entry''s only option')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Add to `literals`')
            [CompletionResult]::new('--from-file', '--from-file', [CompletionResultType]::ParameterName, 'Add to `files`: paths or patterns, separated by commas')
            [CompletionResult]::new('--from-env-file', '--from-env-file', [CompletionResultType]::ParameterName, 'Add to `envs`')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The type of a new Secret')
            [CompletionResult]::new('--disableNameSuffixHash', '--disableNameSuffixHash', [CompletionResultType]::ParameterName, 'Make this the entry''s only option')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;patch' {
            [CompletionResult]::new('--path', '--path', [CompletionResultType]::ParameterName, 'The file with the patch')
            [CompletionResult]::new('--patch', '--patch', [CompletionResultType]::ParameterName, 'The patch itself')
            [CompletionResult]::new('--group', '--group', [CompletionResultType]::ParameterName, 'The target''s API group')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'The target''s API version')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'The target''s kind')
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The target''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The target''s namespace')
            [CompletionResult]::new('--label-selector', '--label-selector', [CompletionResultType]::ParameterName, 'The labels that a target has')
            [CompletionResult]::new('--annotation-selector', '--annotation-selector', [CompletionResultType]::ParameterName, 'The annotations that a target has')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;label' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Overwrite a key that is set already')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Overwrite a key that is set already')
            [CompletionResult]::new('--without-selector', '--without-selector', [CompletionResultType]::ParameterName, 'Add them to `labels`, which leaves selectors alone')
            [CompletionResult]::new('--include-templates', '--include-templates', [CompletionResultType]::ParameterName, 'With `--without-selector`, label pod templates too')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;annotation' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Overwrite a key that is set already')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Overwrite a key that is set already')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;buildmetadata' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;help' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, folders or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add folders to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add folders or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or sources to an entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or sources to an entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add pairs to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add pairs to `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Add options to `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;add;help;resource' {
            break
        }
        'cmgen;edit;add;help;base' {
            break
        }
        'cmgen;edit;add;help;component' {
            break
        }
        'cmgen;edit;add;help;generator' {
            break
        }
        'cmgen;edit;add;help;transformer' {
            break
        }
        'cmgen;edit;add;help;configmap' {
            break
        }
        'cmgen;edit;add;help;secret' {
            break
        }
        'cmgen;edit;add;help;patch' {
            break
        }
        'cmgen;edit;add;help;label' {
            break
        }
        'cmgen;edit;add;help;annotation' {
            break
        }
        'cmgen;edit;add;help;buildmetadata' {
            break
        }
        'cmgen;edit;add;help;help' {
            break
        }
        'cmgen;edit;set' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('image', 'image', [CompletionResultType]::ParameterValue, 'Set entries of `images`')
            [CompletionResult]::new('replicas', 'replicas', [CompletionResultType]::ParameterValue, 'Set entries of `replicas`')
            [CompletionResult]::new('nameprefix', 'nameprefix', [CompletionResultType]::ParameterValue, 'Set `namePrefix`')
            [CompletionResult]::new('namesuffix', 'namesuffix', [CompletionResultType]::ParameterValue, 'Set `nameSuffix`')
            [CompletionResult]::new('namespace', 'namespace', [CompletionResultType]::ParameterValue, 'Set `namespace`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set pairs of `commonAnnotations`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `configMapGenerator`')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `secretGenerator`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Replace the options of `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;set;image' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;replicas' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;nameprefix' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;namesuffix' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;namespace' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;label' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;annotation' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;configmap' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'The new value of a key that `literals` has')
            [CompletionResult]::new('--new-namespace', '--new-namespace', [CompletionResultType]::ParameterName, 'Move the entry to this namespace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'The new value of a key that `literals` has')
            [CompletionResult]::new('--new-namespace', '--new-namespace', [CompletionResultType]::ParameterName, 'Move the entry to this namespace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;buildmetadata' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;help' {
            [CompletionResult]::new('image', 'image', [CompletionResultType]::ParameterValue, 'Set entries of `images`')
            [CompletionResult]::new('replicas', 'replicas', [CompletionResultType]::ParameterValue, 'Set entries of `replicas`')
            [CompletionResult]::new('nameprefix', 'nameprefix', [CompletionResultType]::ParameterValue, 'Set `namePrefix`')
            [CompletionResult]::new('namesuffix', 'namesuffix', [CompletionResultType]::ParameterValue, 'Set `nameSuffix`')
            [CompletionResult]::new('namespace', 'namespace', [CompletionResultType]::ParameterValue, 'Set `namespace`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set pairs of `commonAnnotations`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `configMapGenerator`')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `secretGenerator`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Replace the options of `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;set;help;image' {
            break
        }
        'cmgen;edit;set;help;replicas' {
            break
        }
        'cmgen;edit;set;help;nameprefix' {
            break
        }
        'cmgen;edit;set;help;namesuffix' {
            break
        }
        'cmgen;edit;set;help;namespace' {
            break
        }
        'cmgen;edit;set;help;label' {
            break
        }
        'cmgen;edit;set;help;annotation' {
            break
        }
        'cmgen;edit;set;help;configmap' {
            break
        }
        'cmgen;edit;set;help;secret' {
            break
        }
        'cmgen;edit;set;help;buildmetadata' {
            break
        }
        'cmgen;edit;set;help;help' {
            break
        }
        'cmgen;edit;remove' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries of `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries of `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries of `configMapGenerator`, whose names are separated by commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries of `secretGenerator`, whose names are separated by commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that the flags describe in full')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options of `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;remove;resource' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;transformer' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;configmap' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; none is the same as `default`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;patch' {
            [CompletionResult]::new('--path', '--path', [CompletionResultType]::ParameterName, 'The file with the patch')
            [CompletionResult]::new('--patch', '--patch', [CompletionResultType]::ParameterName, 'The patch itself')
            [CompletionResult]::new('--group', '--group', [CompletionResultType]::ParameterName, 'The target''s API group')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'The target''s API version')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'The target''s kind')
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The target''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The target''s namespace')
            [CompletionResult]::new('--label-selector', '--label-selector', [CompletionResultType]::ParameterName, 'The labels that a target has')
            [CompletionResult]::new('--annotation-selector', '--annotation-selector', [CompletionResultType]::ParameterName, 'The annotations that a target has')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;label' {
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Let a key be missing')
            [CompletionResult]::new('--ignore-non-existence', '--ignore-non-existence', [CompletionResultType]::ParameterName, 'Let a key be missing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;annotation' {
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Let a key be missing')
            [CompletionResult]::new('--ignore-non-existence', '--ignore-non-existence', [CompletionResultType]::ParameterName, 'Let a key be missing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;buildmetadata' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;help' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries of `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries of `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries of `configMapGenerator`, whose names are separated by commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries of `secretGenerator`, whose names are separated by commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that the flags describe in full')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options of `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;remove;help;resource' {
            break
        }
        'cmgen;edit;remove;help;transformer' {
            break
        }
        'cmgen;edit;remove;help;configmap' {
            break
        }
        'cmgen;edit;remove;help;secret' {
            break
        }
        'cmgen;edit;remove;help;patch' {
            break
        }
        'cmgen;edit;remove;help;label' {
            break
        }
        'cmgen;edit;remove;help;annotation' {
            break
        }
        'cmgen;edit;remove;help;buildmetadata' {
            break
        }
        'cmgen;edit;remove;help;help' {
            break
        }
        'cmgen;edit;fix' {
            [CompletionResult]::new('--vars', '--vars', [CompletionResultType]::ParameterName, 'vars')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;help' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add an entry to a field')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Set a field')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove an entry from a field')
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their successors')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;help;add' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, folders or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add folders to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add folders or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or sources to an entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or sources to an entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add pairs to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add pairs to `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Add options to `buildMetadata`')
            break
        }
        'cmgen;edit;help;add;resource' {
            break
        }
        'cmgen;edit;help;add;base' {
            break
        }
        'cmgen;edit;help;add;component' {
            break
        }
        'cmgen;edit;help;add;generator' {
            break
        }
        'cmgen;edit;help;add;transformer' {
            break
        }
        'cmgen;edit;help;add;configmap' {
            break
        }
        'cmgen;edit;help;add;secret' {
            break
        }
        'cmgen;edit;help;add;patch' {
            break
        }
        'cmgen;edit;help;add;label' {
            break
        }
        'cmgen;edit;help;add;annotation' {
            break
        }
        'cmgen;edit;help;add;buildmetadata' {
            break
        }
        'cmgen;edit;help;set' {
            [CompletionResult]::new('image', 'image', [CompletionResultType]::ParameterValue, 'Set entries of `images`')
            [CompletionResult]::new('replicas', 'replicas', [CompletionResultType]::ParameterValue, 'Set entries of `replicas`')
            [CompletionResult]::new('nameprefix', 'nameprefix', [CompletionResultType]::ParameterValue, 'Set `namePrefix`')
            [CompletionResult]::new('namesuffix', 'namesuffix', [CompletionResultType]::ParameterValue, 'Set `nameSuffix`')
            [CompletionResult]::new('namespace', 'namespace', [CompletionResultType]::ParameterValue, 'Set `namespace`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set pairs of `commonAnnotations`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `configMapGenerator`')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `secretGenerator`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Replace the options of `buildMetadata`')
            break
        }
        'cmgen;edit;help;set;image' {
            break
        }
        'cmgen;edit;help;set;replicas' {
            break
        }
        'cmgen;edit;help;set;nameprefix' {
            break
        }
        'cmgen;edit;help;set;namesuffix' {
            break
        }
        'cmgen;edit;help;set;namespace' {
            break
        }
        'cmgen;edit;help;set;label' {
            break
        }
        'cmgen;edit;help;set;annotation' {
            break
        }
        'cmgen;edit;help;set;configmap' {
            break
        }
        'cmgen;edit;help;set;secret' {
            break
        }
        'cmgen;edit;help;set;buildmetadata' {
            break
        }
        'cmgen;edit;help;remove' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries of `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries of `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries of `configMapGenerator`, whose names are separated by commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries of `secretGenerator`, whose names are separated by commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that the flags describe in full')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options of `buildMetadata`')
            break
        }
        'cmgen;edit;help;remove;resource' {
            break
        }
        'cmgen;edit;help;remove;transformer' {
            break
        }
        'cmgen;edit;help;remove;configmap' {
            break
        }
        'cmgen;edit;help;remove;secret' {
            break
        }
        'cmgen;edit;help;remove;patch' {
            break
        }
        'cmgen;edit;help;remove;label' {
            break
        }
        'cmgen;edit;help;remove;annotation' {
            break
        }
        'cmgen;edit;help;remove;buildmetadata' {
            break
        }
        'cmgen;edit;help;fix' {
            break
        }
        'cmgen;edit;help;help' {
            break
        }
        'cmgen;version' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print them as an object')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print them as an object')
            [CompletionResult]::new('--short', '--short', [CompletionResultType]::ParameterName, 'Print them in braces, as kustomize does')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;completion' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;help' {
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Print an overlay''s manifests, as `kustomize build` does')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build overlays and apps, and report the mistakes that a build lets through')
            [CompletionResult]::new('rule', 'rule', [CompletionResultType]::ParameterValue, 'Print the page of one of `check`''s rules, or list the rules')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Name the overlays or the apps, or those that a change affects')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Compare overlays with their snapshots')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show where each key or field came from, what it overrode and who reads it')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what differs between two builds, key by key, and which workloads will restart')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Make the cluster''s ConfigMaps and Secrets exactly those of an overlay')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Write a new kustomization in the working folder')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Change the kustomization in the working folder, and keep every other byte of it')
            [CompletionResult]::new('version', 'version', [CompletionResultType]::ParameterValue, 'Print the release of kustomize that cmgen stands in for, then cmgen''s own')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print the script that completes commands and flags in a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;help;build' {
            break
        }
        'cmgen;help;check' {
            break
        }
        'cmgen;help;rule' {
            break
        }
        'cmgen;help;list' {
            break
        }
        'cmgen;help;test' {
            break
        }
        'cmgen;help;explain' {
            break
        }
        'cmgen;help;diff' {
            break
        }
        'cmgen;help;sync' {
            break
        }
        'cmgen;help;create' {
            break
        }
        'cmgen;help;edit' {
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add an entry to a field')
            [CompletionResult]::new('set', 'set', [CompletionResultType]::ParameterValue, 'Set a field')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove an entry from a field')
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their successors')
            break
        }
        'cmgen;help;edit;add' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, folders or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add folders to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add folders or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or sources to an entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or sources to an entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add pairs to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add pairs to `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Add options to `buildMetadata`')
            break
        }
        'cmgen;help;edit;add;resource' {
            break
        }
        'cmgen;help;edit;add;base' {
            break
        }
        'cmgen;help;edit;add;component' {
            break
        }
        'cmgen;help;edit;add;generator' {
            break
        }
        'cmgen;help;edit;add;transformer' {
            break
        }
        'cmgen;help;edit;add;configmap' {
            break
        }
        'cmgen;help;edit;add;secret' {
            break
        }
        'cmgen;help;edit;add;patch' {
            break
        }
        'cmgen;help;edit;add;label' {
            break
        }
        'cmgen;help;edit;add;annotation' {
            break
        }
        'cmgen;help;edit;add;buildmetadata' {
            break
        }
        'cmgen;help;edit;set' {
            [CompletionResult]::new('image', 'image', [CompletionResultType]::ParameterValue, 'Set entries of `images`')
            [CompletionResult]::new('replicas', 'replicas', [CompletionResultType]::ParameterValue, 'Set entries of `replicas`')
            [CompletionResult]::new('nameprefix', 'nameprefix', [CompletionResultType]::ParameterValue, 'Set `namePrefix`')
            [CompletionResult]::new('namesuffix', 'namesuffix', [CompletionResultType]::ParameterValue, 'Set `nameSuffix`')
            [CompletionResult]::new('namespace', 'namespace', [CompletionResultType]::ParameterValue, 'Set `namespace`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set pairs of `commonAnnotations`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `configMapGenerator`')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Change the literals or the namespace of an entry of `secretGenerator`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Replace the options of `buildMetadata`')
            break
        }
        'cmgen;help;edit;set;image' {
            break
        }
        'cmgen;help;edit;set;replicas' {
            break
        }
        'cmgen;help;edit;set;nameprefix' {
            break
        }
        'cmgen;help;edit;set;namesuffix' {
            break
        }
        'cmgen;help;edit;set;namespace' {
            break
        }
        'cmgen;help;edit;set;label' {
            break
        }
        'cmgen;help;edit;set;annotation' {
            break
        }
        'cmgen;help;edit;set;configmap' {
            break
        }
        'cmgen;help;edit;set;secret' {
            break
        }
        'cmgen;help;edit;set;buildmetadata' {
            break
        }
        'cmgen;help;edit;remove' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries of `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries of `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries of `configMapGenerator`, whose names are separated by commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries of `secretGenerator`, whose names are separated by commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that the flags describe in full')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove pairs of `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options of `buildMetadata`')
            break
        }
        'cmgen;help;edit;remove;resource' {
            break
        }
        'cmgen;help;edit;remove;transformer' {
            break
        }
        'cmgen;help;edit;remove;configmap' {
            break
        }
        'cmgen;help;edit;remove;secret' {
            break
        }
        'cmgen;help;edit;remove;patch' {
            break
        }
        'cmgen;help;edit;remove;label' {
            break
        }
        'cmgen;help;edit;remove;annotation' {
            break
        }
        'cmgen;help;edit;remove;buildmetadata' {
            break
        }
        'cmgen;help;edit;fix' {
            break
        }
        'cmgen;help;version' {
            break
        }
        'cmgen;help;completion' {
            break
        }
        'cmgen;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
