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
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "check" -d 'Build overlays and apps, and report the mistakes that a build lets through'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "rule" -d 'Print the page of one of `check`\'s rules, or list the rules'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "list" -d 'Name the overlays or the apps, or those that a change affects'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "test" -d 'Compare overlays with their snapshots'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "explain" -d 'Show where each key or field came from, what it overrode and who reads it'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "diff" -d 'Show what differs between two builds, key by key, and which workloads will restart'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "sync" -d 'Make the cluster\'s ConfigMaps and Secrets exactly those of an overlay'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "create" -d 'Write a new kustomization in the working folder'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "edit" -d 'Change the kustomization in the working folder, and keep every other byte of it'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "version" -d 'Print the release of kustomize that cmgen stands in for, then cmgen\'s own'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "completion" -d 'Print the script that completes commands and flags in a shell'
complete -c cmgen -n "__fish_cmgen_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l app -d 'Print what Flux or Argo CD applies for this app, named by its id or by the end of it' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s o -l output -d 'Write to this file; or, if it is a folder, one file for each object' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l exclude -d 'With `--all`, leave out the overlays that match, as a line of `.gitignore` would; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l style -d 'How the YAML is written' -r -f -a "kustomize\t'The bytes that kustomize prints'
preserve\t'With the authors\' comments, key order and quotes'"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l reorder -d 'The order of the objects, where the kustomization has no `sortOptions` [default: legacy]' -r -f -a "legacy\t'By kind: what others depend on comes first'
none\t'As the kustomizations list them'"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l all -d 'Build every overlay in and below DIR, each to `PATH/<its path>/manifests.yaml`'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l apps -d 'With `--all`, build the apps, each to `PATH/<its id>/manifests.yaml`'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l redact -d 'Hide the values of Secrets, and the hashes made from them, so that the output is safe to commit'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l strict -d 'Fail on what `cmgen check` calls an error'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-managedby-label -d 'Label each object `app.kubernetes.io/managed-by`'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand build" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l min-severity -d 'Show findings of this severity and above' -r -f -a "hint\t'Often meant'
warning\t'Very likely a mistake'
error\t'Apply fails, or data is lost'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fail-on -d 'Exit 1 for findings of this severity and above' -r -f -a "hint\t'Often meant'
warning\t'Very likely a mistake'
error\t'Apply fails, or data is lost'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l allow -d 'Silence a rule; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l format -d 'How the findings are printed' -r -f -a "text\t'For a person, with the source lines'
concise\t'One line for each finding, for an editor'
github\t'Annotations in GitHub Actions'
gitlab\t'GitLab\'s code quality report'
sarif\t'SARIF 2.1.0, for code scanning'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l since -d 'Only the overlays that were affected since the merge base of REF and HEAD' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l exclude -d 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fail-on-skip -d 'Exit 1 if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l new-only -d 'With `--since` or `--staged`, report only the findings that the change brought'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l portable -d 'Also report what only cmgen can build, and Flux or `kubectl -k` cannot'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l fix -d 'Make the edits that leave every build\'s bytes the same'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l unsafe-fixes -d 'With `--fix`, also make the edits that change the output'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l staged -d 'Only the overlays that the changes in git\'s index affect, as they are staged'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand rule" -l format -d 'How the rules are printed' -r -f -a "text\t'For a person'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand rule" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l format -d 'How the overlays are printed' -r -f -a "text\t'For a person'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l since -d 'Only the overlays that were affected since the merge base of REF and HEAD' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l exclude -d 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l changed -d 'Only the overlays that this file affects, even if it is gone; may repeat' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l staged -d 'Only the overlays that the changes in git\'s index affect, as they are staged'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l include-bases -d 'Name every other kustomization too: bases and components'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -l apps -d 'Name the Flux Kustomizations and Argo CD Applications, not the overlays'
complete -c cmgen -n "__fish_cmgen_using_subcommand list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l snapshot-dir -d 'Keep the snapshots in this folder, not beside the kustomizations' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l format -d 'How the results are printed' -r -f -a "text\t'For a person'
github\t'Annotations in GitHub Actions'
junit\t'JUnit XML, for a CI system\'s test report'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l since -d 'Only the overlays that were affected since the merge base of REF and HEAD' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l exclude -d 'Leave out the overlays that match, as a line of `.gitignore` would; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l update -d 'Rewrite the snapshots, and create them for the overlays under a PATH, or for all if there is none yet'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l apps -d 'Test the Flux Kustomizations and Argo CD Applications, not the overlays'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l require-snapshots -d 'Fail for each overlay that has no snapshot'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l fail-on-skip -d 'Fail for an overlay that is skipped, in full or in part, because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l staged -d 'Only the overlays that the changes in git\'s index affect, as they are staged'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l app -d 'Explain this app as Flux or Argo CD deploys it; DIR is then left out' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l format -d 'How the explanation is written' -r -f -a "text\t'For a person'
json\t'One JSON object'"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand explain" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l app -d 'An app in place of DIR; a second one is in place of NEW_DIR' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l since -d 'Compare the working tree with the merge base of REF and HEAD' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l format -d 'How the differences are written' -r -f -a "text\t''
json\t''
markdown\t'For a pull request\'s comment'"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l kubeconfig -d 'The kubeconfig [default: the files in KUBECONFIG, or ~/.kube/config]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l context -d 'The kubeconfig\'s context [default: the current one]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s n -l namespace -d 'The namespace of objects that name none [default: the context\'s]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l fail-on-skip -d 'Exit 2 if a part of an overlay is skipped because it needs the network, helm or a plugin'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l live -d 'Compare the ConfigMaps and Secrets in the cluster, as the old side, with those of DIR'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l full -d 'With --live, show long values in full'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand diff" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l app -d 'Sync this app as Flux or Argo CD deploys it, in place of DIR' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l field-manager -d 'The field manager that applies the build server-side, and that will own new objects [default: kubectl]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l keep -d 'Keep this many earlier generations of each generator' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l min-age -d 'Keep those superseded less than this long ago, such as 90s, 30m or 7d' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l kubeconfig -d 'The kubeconfig [default: the files in KUBECONFIG, or ~/.kube/config]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l context -d 'The kubeconfig\'s context [default: the current one]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s n -l namespace -d 'The namespace of objects that name none [default: the context\'s]' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l load-restrictor -d 'Whether a kustomization may read files outside its folder [default: LoadRestrictionsRootOnly]' -r -f -a "LoadRestrictionsRootOnly\t''
LoadRestrictionsNone\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l offline -d 'Fetch nothing: use only cached remote bases, and charts that are already pulled' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-helm -d 'Render `helmCharts` with helm' -r -f -a "true\t''
false\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-command -d 'The helm to run [default: helm]' -r -F
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-kube-version -d 'The Kubernetes version for charts that name none' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-api-versions -d 'An API version for charts that name none; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s e -l env -d 'An environment variable for exec functions; may repeat' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l mount -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l network-name -r
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l dry-run -d 'Print what would change, and write nothing'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l remove-secret-keys -d 'Also remove the keys that someone else added to a Secret; their values cannot be printed for recovery'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l force -d 'Also write to objects that a controller owns or Flux manages, and remove keys that Helm or Argo CD set'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l watch -d 'Keep running: undo each edit or deletion in the cluster, and sync again when the files change'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l prune -d 'Afterwards, list the superseded generations of the overlay\'s generators'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l yes -d 'Delete those that nothing needs'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l helm-debug -d 'Pass `--debug` to helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-alpha-plugins -d 'Run exec plugins and helm'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l enable-exec -d 'With `--enable-alpha-plugins`, run the programs that exec functions name'
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l network
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -l as-current-user
complete -c cmgen -n "__fish_cmgen_using_subcommand sync" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l resources -d 'Files, folders, patterns and git URLs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l namespace -d 'Set `namespace`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l nameprefix -d 'Set `namePrefix`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l namesuffix -d 'Set `nameSuffix`' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l labels -d 'Set `commonLabels` to KEY:VALUE pairs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l annotations -d 'Set `commonAnnotations` to KEY:VALUE pairs, separated by commas' -r
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l autodetect -d 'Also list each file in the working folder that holds objects'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -l recursive -d 'Let `--autodetect` look in the folders below as well'
complete -c cmgen -n "__fish_cmgen_using_subcommand create" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "fix" -d 'Replace deprecated fields with their successors'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and not __fish_seen_subcommand_from add set remove fix help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "resource" -d 'Add files, folders or git URLs to `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "base" -d 'Add folders to `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "component" -d 'Add folders or git URLs to `components`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "generator" -d 'Add files to `generators`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "transformer" -d 'Add files to `transformers`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "configmap" -d 'Add an entry to `configMapGenerator`, or sources to an entry'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "secret" -d 'Add an entry to `secretGenerator`, or sources to an entry'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "patch" -d 'Add an entry to `patches`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "label" -d 'Add pairs to `commonLabels` or `labels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "annotation" -d 'Add pairs to `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "buildmetadata" -d 'Add options to `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from add" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "image" -d 'Set entries of `images`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "replicas" -d 'Set entries of `replicas`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "nameprefix" -d 'Set `namePrefix`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "namesuffix" -d 'Set `nameSuffix`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "namespace" -d 'Set `namespace`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "label" -d 'Set pairs of `commonLabels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "annotation" -d 'Set pairs of `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "configmap" -d 'Change the literals or the namespace of an entry of `configMapGenerator`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "secret" -d 'Change the literals or the namespace of an entry of `secretGenerator`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "buildmetadata" -d 'Replace the options of `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from set" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "resource" -d 'Remove entries of `resources`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "transformer" -d 'Remove entries of `transformers`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "configmap" -d 'Remove entries of `configMapGenerator`, whose names are separated by commas'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "secret" -d 'Remove entries of `secretGenerator`, whose names are separated by commas'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "patch" -d 'Remove the entry of `patches` that the flags describe in full'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "label" -d 'Remove pairs of `commonLabels`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "annotation" -d 'Remove pairs of `commonAnnotations`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "buildmetadata" -d 'Remove options of `buildMetadata`'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from remove" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from fix" -l vars
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from fix" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "fix" -d 'Replace deprecated fields with their successors'
complete -c cmgen -n "__fish_cmgen_using_subcommand edit; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -s o -l output -d 'Print them as an object' -r -f -a "json\t''
yaml\t''"
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -l short -d 'Print them in braces, as kustomize does'
complete -c cmgen -n "__fish_cmgen_using_subcommand version" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand completion" -s h -l help -d 'Print help'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "build" -d 'Print an overlay\'s manifests, as `kustomize build` does'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "check" -d 'Build overlays and apps, and report the mistakes that a build lets through'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "rule" -d 'Print the page of one of `check`\'s rules, or list the rules'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "list" -d 'Name the overlays or the apps, or those that a change affects'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "test" -d 'Compare overlays with their snapshots'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "explain" -d 'Show where each key or field came from, what it overrode and who reads it'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "diff" -d 'Show what differs between two builds, key by key, and which workloads will restart'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "sync" -d 'Make the cluster\'s ConfigMaps and Secrets exactly those of an overlay'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "create" -d 'Write a new kustomization in the working folder'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "edit" -d 'Change the kustomization in the working folder, and keep every other byte of it'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "version" -d 'Print the release of kustomize that cmgen stands in for, then cmgen\'s own'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "completion" -d 'Print the script that completes commands and flags in a shell'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and not __fish_seen_subcommand_from build check rule list test explain diff sync create edit version completion help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "add" -d 'Add an entry to a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "set" -d 'Set a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "remove" -d 'Remove an entry from a field'
complete -c cmgen -n "__fish_cmgen_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a "fix" -d 'Replace deprecated fields with their successors'
