# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_cmgen_global_optspecs
    string join \n h/help V/version
end

function __fish_cmgen_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_cmgen_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_cmgen_using_subcommand
    set -l cmd (__fish_cmgen_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c cmgen -n "__fish_cmgen_needs_command" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_needs_command" -s V -l version -d 'Print version'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "build" -d 'Print an overlay\'s manifests, as `kustomize build` does'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "check" -d 'Build overlays and Flux or Argo CD apps, and report mistakes that the build does not catch'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "rule" -d 'Explain a rule of `cmgen check`, or list all rules'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "list" -d 'List the overlays or the Flux and Argo CD apps, or only those that a change affects'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "test" -d 'Compare overlays with their snapshots, which are saved copies of their output'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "explain" -d 'Show where each key or field came from, what it overrode and which workloads read it'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "diff" -d 'Show the differences between two builds, key by key, and which workloads will restart'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "sync" -d 'Update the ConfigMaps and Secrets in the cluster to match an overlay exactly'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "create" -d 'Create a kustomization in the current directory'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "edit" -d 'Edit the kustomization in the current directory, and keep its comments and formatting'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "version" -d 'Print the kustomize version that cmgen is compatible with, and cmgen\'s own version'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "completion" -d 'Print a shell completion script'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l app -d 'Print what Flux or Argo CD applies for this app (a Flux Kustomization or Argo CD Application). ID is the app\'s id, or the last part of it' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s o -l output -d 'Write the output to this file. If it is a directory, write one file for each object' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l exclude -d 'With `--all`, skip the overlays that match this `.gitignore` pattern; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l style -d 'The style of the YAML output' -r -f -a "kustomize\t'Exactly what kustomize prints'
preserve\t'Keep the comments, key order and quotes of the source files'"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l reorder -d 'The order of the objects, if the kustomization has no `sortOptions` [default: legacy]' -r -f -a "legacy\t'By kind, so that objects come after those that they depend on'
none\t'In the order in which the kustomizations list them'"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l all -d 'Build every overlay in DIR and its subdirectories, and write each to `PATH/<its path>/manifests.yaml`'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l apps -d 'With `--all`, build the Flux and Argo CD apps, and write each to `PATH/<its id>/manifests.yaml`'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l redact -d 'Hide the values of Secrets, and the hashes computed from them, so that the output is safe to commit'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l strict -d 'Fail if `cmgen check` would report an error'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-managedby-label -d 'Add the label `app.kubernetes.io/managed-by` to each object'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l min-severity -d 'Show findings of this severity or higher' -r -f -a "hint\t'Often intentional'
warning\t'Very likely a mistake'
error\t'The apply fails, or data is lost'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fail-on -d 'Exit with status 1 if there are findings of this severity or higher' -r -f -a "hint\t'Often intentional'
warning\t'Very likely a mistake'
error\t'The apply fails, or data is lost'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l allow -d 'Ignore the findings of this rule; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l format -d 'The output format' -r -f -a "text\t'Human-readable text, with the source lines'
concise\t'One line for each finding, for an editor'
github\t'Annotations in GitHub Actions'
gitlab\t'GitLab\'s code quality report'
sarif\t'SARIF 2.1.0, for code scanning'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l since -d 'Select only the overlays that the changes since the merge base of REF and HEAD affect' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l exclude -d 'Skip the overlays that match this `.gitignore` pattern; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fail-on-skip -d 'Exit with status 1 if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l new-only -d 'With `--since` or `--staged`, report only the findings that the changes introduced'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l portable -d 'Also report features that cmgen supports, but Flux and `kubectl -k` do not'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fix -d 'Apply the fixes that do not change the output of any build'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l unsafe-fixes -d 'With `--fix`, also apply the fixes that change the output'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l staged -d 'Select only the overlays that the staged changes affect, and use the staged version of each file'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand rule" -l format -d 'The output format' -r -f -a "text\t'Human-readable text'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand rule" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l format -d 'The output format' -r -f -a "text\t'Human-readable text'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l since -d 'Select only the overlays that the changes since the merge base of REF and HEAD affect' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l exclude -d 'Skip the overlays that match this `.gitignore` pattern; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l changed -d 'List only the overlays that this file affects, even if it was deleted; can be repeated' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l staged -d 'Select only the overlays that the staged changes affect, and use the staged version of each file'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l include-bases -d 'Also list bases and components'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l apps -d 'List the Flux Kustomizations and Argo CD Applications instead of the overlays'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l snapshot-dir -d 'Store the snapshots in this directory instead of next to the kustomizations' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l format -d 'The output format' -r -f -a "text\t'Human-readable text'
github\t'Annotations in GitHub Actions'
junit\t'JUnit XML, for a CI system\'s test report'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l since -d 'Select only the overlays that the changes since the merge base of REF and HEAD affect' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l exclude -d 'Skip the overlays that match this `.gitignore` pattern; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l update -d 'Update the existing snapshots. Also create snapshots for the overlays under a PATH, or for all overlays if there are no snapshots yet'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l apps -d 'Test the Flux Kustomizations and Argo CD Applications instead of the overlays'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l require-snapshots -d 'Fail for each overlay that has no snapshot'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l fail-on-skip -d 'Fail if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l staged -d 'Select only the overlays that the staged changes affect, and use the staged version of each file'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l app -d 'Explain this app as Flux or Argo CD deploys it; omit DIR with this option' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l format -d 'The output format' -r -f -a "text\t'Human-readable text'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l app -d 'Compare this Flux or Argo CD app instead of DIR; a second `--app` replaces NEW_DIR' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l since -d 'Compare the working tree with the merge base of REF and HEAD' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l format -d 'The output format' -r -f -a "text\t''
json\t''
markdown\t'Markdown, for a pull request comment'"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l kubeconfig -d 'The kubeconfig file to use [default: the files in KUBECONFIG, or ~/.kube/config]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l context -d 'The kubeconfig context to use [default: the current context]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s n -l namespace -d 'The namespace for objects that do not specify one [default: the context\'s namespace]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l fail-on-skip -d 'Exit with status 2 if a part of an overlay is skipped because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l live -d 'Compare the ConfigMaps and Secrets in the cluster (old) with those of DIR (new)'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l full -d 'With --live, show long values in full'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l app -d 'Sync this app as Flux or Argo CD deploys it, instead of DIR' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l field-manager -d 'The field manager that applies the build server-side, and that will own new objects [default: kubectl]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l keep -d 'Keep this many earlier generations of each generator' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l min-age -d 'Keep generations that were superseded less than this long ago, such as 90s, 30m or 7d' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l kubeconfig -d 'The kubeconfig file to use [default: the files in KUBECONFIG, or ~/.kube/config]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l context -d 'The kubeconfig context to use [default: the current context]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s n -l namespace -d 'The namespace for objects that do not specify one [default: the context\'s namespace]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l load-restrictor -d 'Whether a kustomization may read files outside its directory [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l offline -d 'Do not download anything: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-command -d 'The helm program to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-kube-version -d 'The Kubernetes version for charts that do not specify one' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-api-versions -d 'An API version for charts that do not specify any; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s e -l env -d 'An environment variable for exec functions; can be repeated' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l dry-run -d 'Print what would change, and write nothing'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l remove-secret-keys -d 'Also remove the keys that someone else added to a Secret. Their values are not printed, so you cannot recover them'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l force -d 'Also write to objects that a controller owns or Flux manages, and remove keys that Helm or Argo CD set'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l watch -d 'Keep running: undo each edit or deletion in the cluster, and sync again when the files change'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l prune -d 'After the sync, list the superseded generations: generated ConfigMaps and Secrets with an earlier hash suffix'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l yes -d 'Delete the superseded generations that are no longer used'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-exec -d 'With `--enable-alpha-plugins`, also run exec functions'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l resources -d 'Files, directories, patterns and git URLs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l namespace -d 'Set `namespace`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l nameprefix -d 'Set `namePrefix`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l namesuffix -d 'Set `nameSuffix`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l labels -d 'Set `commonLabels` to KEY:VALUE pairs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l annotations -d 'Set `commonAnnotations` to KEY:VALUE pairs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l autodetect -d 'Also add each file in the current directory that contains Kubernetes objects'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l recursive -d 'With `--autodetect`, also search subdirectories'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "fix" -d 'Replace deprecated fields with their current equivalents'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "resource" -d 'Add files, directories or git URLs to `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "base" -d 'Add directories to `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "component" -d 'Add directories or git URLs to `components`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "generator" -d 'Add files to `generators`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "transformer" -d 'Add files to `transformers`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "configmap" -d 'Add an entry to `configMapGenerator`, or add sources to an existing entry'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "secret" -d 'Add an entry to `secretGenerator`, or add sources to an existing entry'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "patch" -d 'Add an entry to `patches`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "label" -d 'Add labels to `commonLabels` or `labels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "annotation" -d 'Add annotations to `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "buildmetadata" -d 'Add options to `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "image" -d 'Set entries of `images`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "replicas" -d 'Set entries of `replicas`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "nameprefix" -d 'Set `namePrefix`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "namesuffix" -d 'Set `nameSuffix`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "namespace" -d 'Set `namespace`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "label" -d 'Set labels in `commonLabels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "annotation" -d 'Set annotations in `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "configmap" -d 'Change the literals or the namespace of an entry of `configMapGenerator`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "secret" -d 'Change the literals or the namespace of an entry of `secretGenerator`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "buildmetadata" -d 'Replace the options of `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "resource" -d 'Remove entries from `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "transformer" -d 'Remove entries from `transformers`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "configmap" -d 'Remove entries from `configMapGenerator`; separate their names with commas'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "secret" -d 'Remove entries from `secretGenerator`; separate their names with commas'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "patch" -d 'Remove the entry of `patches` that exactly matches the flags'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "label" -d 'Remove labels from `commonLabels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "annotation" -d 'Remove annotations from `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "buildmetadata" -d 'Remove options from `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from fix" -l vars
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from fix" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "fix" -d 'Replace deprecated fields with their current equivalents'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -s o -l output -d 'Print the versions as a YAML or JSON object' -r -f -a "json\t''
yaml\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -l short -d 'Print the versions in braces, as kustomize does'
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand completion" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "build" -d 'Print an overlay\'s manifests, as `kustomize build` does'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "check" -d 'Build overlays and Flux or Argo CD apps, and report mistakes that the build does not catch'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "rule" -d 'Explain a rule of `cmgen check`, or list all rules'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "list" -d 'List the overlays or the Flux and Argo CD apps, or only those that a change affects'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "test" -d 'Compare overlays with their snapshots, which are saved copies of their output'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "explain" -d 'Show where each key or field came from, what it overrode and which workloads read it'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "diff" -d 'Show the differences between two builds, key by key, and which workloads will restart'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "sync" -d 'Update the ConfigMaps and Secrets in the cluster to match an overlay exactly'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "create" -d 'Create a kustomization in the current directory'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "edit" -d 'Edit the kustomization in the current directory, and keep its comments and formatting'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "version" -d 'Print the kustomize version that cmgen is compatible with, and cmgen\'s own version'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "completion" -d 'Print a shell completion script'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "fix" -d 'Replace deprecated fields with their current equivalents'
