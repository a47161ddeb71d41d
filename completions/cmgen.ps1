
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
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build overlays and Flux or Argo CD apps, and report mistakes that the build does not catch')
            [CompletionResult]::new('rule', 'rule', [CompletionResultType]::ParameterValue, 'Explain a rule of `cmgen check`, or list all rules')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the overlays or the Flux and Argo CD apps, or only those that a change affects')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Compare overlays with their snapshots, which are saved copies of their output')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show where each key or field came from, what it overrode and which workloads read it')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show the differences between two builds, key by key, and which workloads will restart')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Update the ConfigMaps and Secrets in the cluster to match an overlay exactly')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Create a kustomization in the current directory')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Edit the kustomization in the current directory, and keep its comments and formatting')
            [CompletionResult]::new('version', 'version', [CompletionResultType]::ParameterValue, 'Print the kustomize version that cmgen is compatible with, and cmgen''s own version')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print a shell completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;build' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Print what Flux or Argo CD applies for this app (a Flux Kustomization or Argo CD Application). ID is the app''s id, or the last part of it')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Write the output to this file. If it is a directory, write one file for each object')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Write the output to this file. If it is a directory, write one file for each object')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'With `--all`, skip the overlays that match this `.gitignore` pattern; can be repeated')
            [CompletionResult]::new('--style', '--style', [CompletionResultType]::ParameterName, 'The style of the YAML output')
            [CompletionResult]::new('--reorder', '--reorder', [CompletionResultType]::ParameterName, 'The order of the objects, if the kustomization has no `sortOptions` [default: legacy]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Build every overlay in DIR and its subdirectories, and write each to `PATH/<its path>/manifests.yaml`')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'With `--all`, build the Flux and Argo CD apps, and write each to `PATH/<its id>/manifests.yaml`')
            [CompletionResult]::new('--redact', '--redact', [CompletionResultType]::ParameterName, 'Hide the values of Secrets, and the hashes computed from them, so that the output is safe to commit')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if `cmgen check` would report an error')
            [CompletionResult]::new('--enable-managedby-label', '--enable-managedby-label', [CompletionResultType]::ParameterName, 'Add the label `app.kubernetes.io/managed-by` to each object')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;check' {
            [CompletionResult]::new('--min-severity', '--min-severity', [CompletionResultType]::ParameterName, 'Show findings of this severity or higher')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with status 1 if there are findings of this severity or higher')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Ignore the findings of this rule; can be repeated')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Select only the overlays that the changes since the merge base of REF and HEAD affect')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Skip the overlays that match this `.gitignore` pattern; can be repeated')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Exit with status 1 if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin')
            [CompletionResult]::new('--new-only', '--new-only', [CompletionResultType]::ParameterName, 'With `--since` or `--staged`, report only the findings that the changes introduced')
            [CompletionResult]::new('--portable', '--portable', [CompletionResultType]::ParameterName, 'Also report features that cmgen supports, but Flux and `kubectl -k` do not')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Apply the fixes that do not change the output of any build')
            [CompletionResult]::new('--unsafe-fixes', '--unsafe-fixes', [CompletionResultType]::ParameterName, 'With `--fix`, also apply the fixes that change the output')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Select only the overlays that the staged changes affect, and use the staged version of each file')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;rule' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;list' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Select only the overlays that the changes since the merge base of REF and HEAD affect')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Skip the overlays that match this `.gitignore` pattern; can be repeated')
            [CompletionResult]::new('--changed', '--changed', [CompletionResultType]::ParameterName, 'List only the overlays that this file affects, even if it was deleted; can be repeated')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Select only the overlays that the staged changes affect, and use the staged version of each file')
            [CompletionResult]::new('--include-bases', '--include-bases', [CompletionResultType]::ParameterName, 'Also list bases and components')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'List the Flux Kustomizations and Argo CD Applications instead of the overlays')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;test' {
            [CompletionResult]::new('--snapshot-dir', '--snapshot-dir', [CompletionResultType]::ParameterName, 'Store the snapshots in this directory instead of next to the kustomizations')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Select only the overlays that the changes since the merge base of REF and HEAD affect')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Skip the overlays that match this `.gitignore` pattern; can be repeated')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--update', '--update', [CompletionResultType]::ParameterName, 'Update the existing snapshots. Also create snapshots for the overlays under a PATH, or for all overlays if there are no snapshots yet')
            [CompletionResult]::new('--apps', '--apps', [CompletionResultType]::ParameterName, 'Test the Flux Kustomizations and Argo CD Applications instead of the overlays')
            [CompletionResult]::new('--require-snapshots', '--require-snapshots', [CompletionResultType]::ParameterName, 'Fail for each overlay that has no snapshot')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Fail if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin')
            [CompletionResult]::new('--staged', '--staged', [CompletionResultType]::ParameterName, 'Select only the overlays that the staged changes affect, and use the staged version of each file')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;explain' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Explain this app as Flux or Argo CD deploys it; omit DIR with this option')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;diff' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Compare this Flux or Argo CD app instead of DIR; a second `--app` replaces NEW_DIR')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Compare the working tree with the merge base of REF and HEAD')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The output format')
            [CompletionResult]::new('--kubeconfig', '--kubeconfig', [CompletionResultType]::ParameterName, 'The kubeconfig file to use [default: the files in KUBECONFIG, or ~/.kube/config]')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'The kubeconfig context to use [default: the current context]')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The namespace for objects that do not specify one [default: the context''s namespace]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The namespace for objects that do not specify one [default: the context''s namespace]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--fail-on-skip', '--fail-on-skip', [CompletionResultType]::ParameterName, 'Exit with status 2 if a part of an overlay is skipped because it needs the network, helm or a plugin')
            [CompletionResult]::new('--live', '--live', [CompletionResultType]::ParameterName, 'Compare the ConfigMaps and Secrets in the cluster (old) with those of DIR (new)')
            [CompletionResult]::new('--full', '--full', [CompletionResultType]::ParameterName, 'With --live, show long values in full')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'cmgen;sync' {
            [CompletionResult]::new('--app', '--app', [CompletionResultType]::ParameterName, 'Sync this app as Flux or Argo CD deploys it, instead of DIR')
            [CompletionResult]::new('--field-manager', '--field-manager', [CompletionResultType]::ParameterName, 'The field manager that applies the build server-side, and that will own new objects [default: kubectl]')
            [CompletionResult]::new('--keep', '--keep', [CompletionResultType]::ParameterName, 'Keep this many earlier generations of each generator')
            [CompletionResult]::new('--min-age', '--min-age', [CompletionResultType]::ParameterName, 'Keep generations that were superseded less than this long ago, such as 90s, 30m or 7d')
            [CompletionResult]::new('--kubeconfig', '--kubeconfig', [CompletionResultType]::ParameterName, 'The kubeconfig file to use [default: the files in KUBECONFIG, or ~/.kube/config]')
            [CompletionResult]::new('--context', '--context', [CompletionResultType]::ParameterName, 'The kubeconfig context to use [default: the current context]')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'The namespace for objects that do not specify one [default: the context''s namespace]')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The namespace for objects that do not specify one [default: the context''s namespace]')
            [CompletionResult]::new('--load-restrictor', '--load-restrictor', [CompletionResultType]::ParameterName, 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]')
            [CompletionResult]::new('--offline', '--offline', [CompletionResultType]::ParameterName, 'Do not download anything: use only cached remote bases, and charts that are already pulled')
            [CompletionResult]::new('--enable-helm', '--enable-helm', [CompletionResultType]::ParameterName, 'Render `helmCharts` with helm')
            [CompletionResult]::new('--helm-command', '--helm-command', [CompletionResultType]::ParameterName, 'The helm program to run [default: helm]')
            [CompletionResult]::new('--helm-kube-version', '--helm-kube-version', [CompletionResultType]::ParameterName, 'The Kubernetes version for charts that do not specify one')
            [CompletionResult]::new('--helm-api-versions', '--helm-api-versions', [CompletionResultType]::ParameterName, 'An API version for charts that do not specify any; can be repeated')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--env', '--env', [CompletionResultType]::ParameterName, 'An environment variable for exec functions; can be repeated')
            [CompletionResult]::new('--mount', '--mount', [CompletionResultType]::ParameterName, 'mount')
            [CompletionResult]::new('--network-name', '--network-name', [CompletionResultType]::ParameterName, 'network-name')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print what would change, and write nothing')
            [CompletionResult]::new('--remove-secret-keys', '--remove-secret-keys', [CompletionResultType]::ParameterName, 'Also remove the keys that someone else added to a Secret. Their values are not printed, so you cannot recover them')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Also write to objects that a controller owns or Flux manages, and remove keys that Helm or Argo CD set')
            [CompletionResult]::new('--watch', '--watch', [CompletionResultType]::ParameterName, 'Keep running: undo each edit or deletion in the cluster, and sync again when the files change')
            [CompletionResult]::new('--prune', '--prune', [CompletionResultType]::ParameterName, 'After the sync, list the superseded generations: generated ConfigMaps and Secrets with an earlier hash suffix')
            [CompletionResult]::new('--yes', '--yes', [CompletionResultType]::ParameterName, 'Delete the superseded generations that are no longer used')
            [CompletionResult]::new('--helm-debug', '--helm-debug', [CompletionResultType]::ParameterName, 'Pass `--debug` to helm')
            [CompletionResult]::new('--enable-alpha-plugins', '--enable-alpha-plugins', [CompletionResultType]::ParameterName, 'Run exec plugins and helm')
            [CompletionResult]::new('--enable-exec', '--enable-exec', [CompletionResultType]::ParameterName, 'With `--enable-alpha-plugins`, also run exec functions')
            [CompletionResult]::new('--network', '--network', [CompletionResultType]::ParameterName, 'network')
            [CompletionResult]::new('--as-current-user', '--as-current-user', [CompletionResultType]::ParameterName, 'as-current-user')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;create' {
            [CompletionResult]::new('--resources', '--resources', [CompletionResultType]::ParameterName, 'Files, directories, patterns and git URLs, separated by commas')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'Set `namespace`')
            [CompletionResult]::new('--nameprefix', '--nameprefix', [CompletionResultType]::ParameterName, 'Set `namePrefix`')
            [CompletionResult]::new('--namesuffix', '--namesuffix', [CompletionResultType]::ParameterName, 'Set `nameSuffix`')
            [CompletionResult]::new('--labels', '--labels', [CompletionResultType]::ParameterName, 'Set `commonLabels` to KEY:VALUE pairs, separated by commas')
            [CompletionResult]::new('--annotations', '--annotations', [CompletionResultType]::ParameterName, 'Set `commonAnnotations` to KEY:VALUE pairs, separated by commas')
            [CompletionResult]::new('--autodetect', '--autodetect', [CompletionResultType]::ParameterName, 'Also add each file in the current directory that contains Kubernetes objects')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'With `--autodetect`, also search subdirectories')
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
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their current equivalents')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;add' {
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, directories or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add directories to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add directories or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add labels to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add annotations to `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Add options to `buildMetadata`')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;add;resource' {
            [CompletionResult]::new('--no-verify', '--no-verify', [CompletionResultType]::ParameterName, 'Add the paths without checking that they exist')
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
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Add to `literals`')
            [CompletionResult]::new('--from-file', '--from-file', [CompletionResultType]::ParameterName, 'Add to `files`: paths or patterns, separated by commas')
            [CompletionResult]::new('--from-env-file', '--from-env-file', [CompletionResultType]::ParameterName, 'Add to `envs`')
            [CompletionResult]::new('--behavior', '--behavior', [CompletionResultType]::ParameterName, 'What to do if a base also defines this ConfigMap')
            [CompletionResult]::new('--disableNameSuffixHash', '--disableNameSuffixHash', [CompletionResultType]::ParameterName, 'Disable the name suffix hash; as in kustomize, this removes the entry''s other options')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Add to `literals`')
            [CompletionResult]::new('--from-file', '--from-file', [CompletionResultType]::ParameterName, 'Add to `files`: paths or patterns, separated by commas')
            [CompletionResult]::new('--from-env-file', '--from-env-file', [CompletionResultType]::ParameterName, 'Add to `envs`')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The type of a new Secret')
            [CompletionResult]::new('--disableNameSuffixHash', '--disableNameSuffixHash', [CompletionResultType]::ParameterName, 'Disable the name suffix hash; as in kustomize, this removes the entry''s other options')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;patch' {
            [CompletionResult]::new('--path', '--path', [CompletionResultType]::ParameterName, 'The file that contains the patch')
            [CompletionResult]::new('--patch', '--patch', [CompletionResultType]::ParameterName, 'The text of the patch')
            [CompletionResult]::new('--group', '--group', [CompletionResultType]::ParameterName, 'The target''s API group')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'The target''s API version')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'The target''s kind')
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The target''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The target''s namespace')
            [CompletionResult]::new('--label-selector', '--label-selector', [CompletionResultType]::ParameterName, 'A label selector that the target must match')
            [CompletionResult]::new('--annotation-selector', '--annotation-selector', [CompletionResultType]::ParameterName, 'An annotation selector that the target must match')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;label' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Overwrite a key that is already set')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Overwrite a key that is already set')
            [CompletionResult]::new('--without-selector', '--without-selector', [CompletionResultType]::ParameterName, 'Add the labels to `labels`, which does not change selectors')
            [CompletionResult]::new('--include-templates', '--include-templates', [CompletionResultType]::ParameterName, 'With `--without-selector`, also add the labels to Pod templates')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;add;annotation' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Overwrite a key that is already set')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Overwrite a key that is already set')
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
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, directories or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add directories to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add directories or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add labels to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add annotations to `commonAnnotations`')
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
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set labels in `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set annotations in `commonAnnotations`')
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
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Set a new value for a key that is already in `literals`')
            [CompletionResult]::new('--new-namespace', '--new-namespace', [CompletionResultType]::ParameterName, 'Move the entry to this namespace')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;set;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('--from-literal', '--from-literal', [CompletionResultType]::ParameterName, 'Set a new value for a key that is already in `literals`')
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
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set labels in `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set annotations in `commonAnnotations`')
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
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries from `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries from `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries from `configMapGenerator`; separate their names with commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries from `secretGenerator`; separate their names with commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that exactly matches the flags')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove labels from `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove annotations from `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options from `buildMetadata`')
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
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;secret' {
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The entry''s namespace; no namespace is the same as `default`')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;patch' {
            [CompletionResult]::new('--path', '--path', [CompletionResultType]::ParameterName, 'The file that contains the patch')
            [CompletionResult]::new('--patch', '--patch', [CompletionResultType]::ParameterName, 'The text of the patch')
            [CompletionResult]::new('--group', '--group', [CompletionResultType]::ParameterName, 'The target''s API group')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'The target''s API version')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'The target''s kind')
            [CompletionResult]::new('--name', '--name', [CompletionResultType]::ParameterName, 'The target''s name')
            [CompletionResult]::new('--namespace', '--namespace', [CompletionResultType]::ParameterName, 'The target''s namespace')
            [CompletionResult]::new('--label-selector', '--label-selector', [CompletionResultType]::ParameterName, 'A label selector that the target must match')
            [CompletionResult]::new('--annotation-selector', '--annotation-selector', [CompletionResultType]::ParameterName, 'An annotation selector that the target must match')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;label' {
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Ignore keys that do not exist')
            [CompletionResult]::new('--ignore-non-existence', '--ignore-non-existence', [CompletionResultType]::ParameterName, 'Ignore keys that do not exist')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'cmgen;edit;remove;annotation' {
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Ignore keys that do not exist')
            [CompletionResult]::new('--ignore-non-existence', '--ignore-non-existence', [CompletionResultType]::ParameterName, 'Ignore keys that do not exist')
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
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries from `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries from `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries from `configMapGenerator`; separate their names with commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries from `secretGenerator`; separate their names with commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that exactly matches the flags')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove labels from `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove annotations from `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options from `buildMetadata`')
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
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their current equivalents')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'cmgen;edit;help;add' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, directories or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add directories to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add directories or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add labels to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add annotations to `commonAnnotations`')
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
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set labels in `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set annotations in `commonAnnotations`')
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
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries from `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries from `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries from `configMapGenerator`; separate their names with commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries from `secretGenerator`; separate their names with commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that exactly matches the flags')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove labels from `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove annotations from `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options from `buildMetadata`')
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
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Print the versions as a YAML or JSON object')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Print the versions as a YAML or JSON object')
            [CompletionResult]::new('--short', '--short', [CompletionResultType]::ParameterName, 'Print the versions in braces, as kustomize does')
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
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build overlays and Flux or Argo CD apps, and report mistakes that the build does not catch')
            [CompletionResult]::new('rule', 'rule', [CompletionResultType]::ParameterValue, 'Explain a rule of `cmgen check`, or list all rules')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the overlays or the Flux and Argo CD apps, or only those that a change affects')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Compare overlays with their snapshots, which are saved copies of their output')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show where each key or field came from, what it overrode and which workloads read it')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show the differences between two builds, key by key, and which workloads will restart')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Update the ConfigMaps and Secrets in the cluster to match an overlay exactly')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Create a kustomization in the current directory')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Edit the kustomization in the current directory, and keep its comments and formatting')
            [CompletionResult]::new('version', 'version', [CompletionResultType]::ParameterValue, 'Print the kustomize version that cmgen is compatible with, and cmgen''s own version')
            [CompletionResult]::new('completion', 'completion', [CompletionResultType]::ParameterValue, 'Print a shell completion script')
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
            [CompletionResult]::new('fix', 'fix', [CompletionResultType]::ParameterValue, 'Replace deprecated fields with their current equivalents')
            break
        }
        'cmgen;help;edit;add' {
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Add files, directories or git URLs to `resources`')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Add directories to `resources`')
            [CompletionResult]::new('component', 'component', [CompletionResultType]::ParameterValue, 'Add directories or git URLs to `components`')
            [CompletionResult]::new('generator', 'generator', [CompletionResultType]::ParameterValue, 'Add files to `generators`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Add files to `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Add an entry to `configMapGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Add an entry to `secretGenerator`, or add sources to an existing entry')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Add an entry to `patches`')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Add labels to `commonLabels` or `labels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Add annotations to `commonAnnotations`')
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
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Set labels in `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Set annotations in `commonAnnotations`')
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
            [CompletionResult]::new('resource', 'resource', [CompletionResultType]::ParameterValue, 'Remove entries from `resources`')
            [CompletionResult]::new('transformer', 'transformer', [CompletionResultType]::ParameterValue, 'Remove entries from `transformers`')
            [CompletionResult]::new('configmap', 'configmap', [CompletionResultType]::ParameterValue, 'Remove entries from `configMapGenerator`; separate their names with commas')
            [CompletionResult]::new('secret', 'secret', [CompletionResultType]::ParameterValue, 'Remove entries from `secretGenerator`; separate their names with commas')
            [CompletionResult]::new('patch', 'patch', [CompletionResultType]::ParameterValue, 'Remove the entry of `patches` that exactly matches the flags')
            [CompletionResult]::new('label', 'label', [CompletionResultType]::ParameterValue, 'Remove labels from `commonLabels`')
            [CompletionResult]::new('annotation', 'annotation', [CompletionResultType]::ParameterValue, 'Remove annotations from `commonAnnotations`')
            [CompletionResult]::new('buildmetadata', 'buildmetadata', [CompletionResultType]::ParameterValue, 'Remove options from `buildMetadata`')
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
