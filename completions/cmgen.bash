_cmgen() {
    local i cur prev opts cmd
    COMPREPLY=()
    if [[ "${BASH_VERSINFO[0]}" -ge 4 ]]; then
        cur="$2"
    else
        cur="${COMP_WORDS[COMP_CWORD]}"
    fi
    prev="$3"
    cmd=""
    opts=""

    for i in "${COMP_WORDS[@]:0:COMP_CWORD}"
    do
        case "${cmd},${i}" in
            ",$1")
                cmd="cmgen"
                ;;
            cmgen,build)
                cmd="cmgen__subcmd__build"
                ;;
            cmgen,check)
                cmd="cmgen__subcmd__check"
                ;;
            cmgen,completion)
                cmd="cmgen__subcmd__completion"
                ;;
            cmgen,create)
                cmd="cmgen__subcmd__create"
                ;;
            cmgen,diff)
                cmd="cmgen__subcmd__diff"
                ;;
            cmgen,edit)
                cmd="cmgen__subcmd__edit"
                ;;
            cmgen,explain)
                cmd="cmgen__subcmd__explain"
                ;;
            cmgen,help)
                cmd="cmgen__subcmd__help"
                ;;
            cmgen,list)
                cmd="cmgen__subcmd__list"
                ;;
            cmgen,rule)
                cmd="cmgen__subcmd__rule"
                ;;
            cmgen,sync)
                cmd="cmgen__subcmd__sync"
                ;;
            cmgen,test)
                cmd="cmgen__subcmd__test"
                ;;
            cmgen,version)
                cmd="cmgen__subcmd__version"
                ;;
            cmgen__subcmd__edit,add)
                cmd="cmgen__subcmd__edit__subcmd__add"
                ;;
            cmgen__subcmd__edit,fix)
                cmd="cmgen__subcmd__edit__subcmd__fix"
                ;;
            cmgen__subcmd__edit,help)
                cmd="cmgen__subcmd__edit__subcmd__help"
                ;;
            cmgen__subcmd__edit,remove)
                cmd="cmgen__subcmd__edit__subcmd__remove"
                ;;
            cmgen__subcmd__edit,set)
                cmd="cmgen__subcmd__edit__subcmd__set"
                ;;
            cmgen__subcmd__edit__subcmd__add,annotation)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__add,base)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__base"
                ;;
            cmgen__subcmd__edit__subcmd__add,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__add,component)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__component"
                ;;
            cmgen__subcmd__edit__subcmd__add,configmap)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__add,generator)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__generator"
                ;;
            cmgen__subcmd__edit__subcmd__add,help)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__add,label)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__add,patch)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__add,resource)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__add,secret)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__add,transformer)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,annotation)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,base)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__base"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,component)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__component"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,configmap)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,generator)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__generator"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,help)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,label)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,patch)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,resource)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,secret)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__add__subcmd__help,transformer)
                cmd="cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__help,add)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add"
                ;;
            cmgen__subcmd__edit__subcmd__help,fix)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__fix"
                ;;
            cmgen__subcmd__edit__subcmd__help,help)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__help,remove)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove"
                ;;
            cmgen__subcmd__edit__subcmd__help,set)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,annotation)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,base)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__base"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,component)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__component"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,configmap)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,generator)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__generator"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,label)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,patch)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,resource)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,secret)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__add,transformer)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,annotation)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,configmap)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,label)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,patch)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,resource)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,secret)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__remove,transformer)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,annotation)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,configmap)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,image)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__image"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,label)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,nameprefix)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__nameprefix"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,namespace)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__namespace"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,namesuffix)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__namesuffix"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,replicas)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__replicas"
                ;;
            cmgen__subcmd__edit__subcmd__help__subcmd__set,secret)
                cmd="cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__remove,annotation)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__remove,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__remove,configmap)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__remove,help)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__remove,label)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__remove,patch)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__remove,resource)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__remove,secret)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__remove,transformer)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,annotation)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,configmap)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,help)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,label)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,patch)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__patch"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,resource)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__resource"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,secret)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__remove__subcmd__help,transformer)
                cmd="cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__transformer"
                ;;
            cmgen__subcmd__edit__subcmd__set,annotation)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__set,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__set,configmap)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__set,help)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__set,image)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__image"
                ;;
            cmgen__subcmd__edit__subcmd__set,label)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__set,nameprefix)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__nameprefix"
                ;;
            cmgen__subcmd__edit__subcmd__set,namespace)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__namespace"
                ;;
            cmgen__subcmd__edit__subcmd__set,namesuffix)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__namesuffix"
                ;;
            cmgen__subcmd__edit__subcmd__set,replicas)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__replicas"
                ;;
            cmgen__subcmd__edit__subcmd__set,secret)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__secret"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,annotation)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__annotation"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,buildmetadata)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,configmap)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__configmap"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,help)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__help"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,image)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__image"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,label)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__label"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,nameprefix)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__nameprefix"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,namespace)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__namespace"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,namesuffix)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__namesuffix"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,replicas)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__replicas"
                ;;
            cmgen__subcmd__edit__subcmd__set__subcmd__help,secret)
                cmd="cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__secret"
                ;;
            cmgen__subcmd__help,build)
                cmd="cmgen__subcmd__help__subcmd__build"
                ;;
            cmgen__subcmd__help,check)
                cmd="cmgen__subcmd__help__subcmd__check"
                ;;
            cmgen__subcmd__help,completion)
                cmd="cmgen__subcmd__help__subcmd__completion"
                ;;
            cmgen__subcmd__help,create)
                cmd="cmgen__subcmd__help__subcmd__create"
                ;;
            cmgen__subcmd__help,diff)
                cmd="cmgen__subcmd__help__subcmd__diff"
                ;;
            cmgen__subcmd__help,edit)
                cmd="cmgen__subcmd__help__subcmd__edit"
                ;;
            cmgen__subcmd__help,explain)
                cmd="cmgen__subcmd__help__subcmd__explain"
                ;;
            cmgen__subcmd__help,help)
                cmd="cmgen__subcmd__help__subcmd__help"
                ;;
            cmgen__subcmd__help,list)
                cmd="cmgen__subcmd__help__subcmd__list"
                ;;
            cmgen__subcmd__help,rule)
                cmd="cmgen__subcmd__help__subcmd__rule"
                ;;
            cmgen__subcmd__help,sync)
                cmd="cmgen__subcmd__help__subcmd__sync"
                ;;
            cmgen__subcmd__help,test)
                cmd="cmgen__subcmd__help__subcmd__test"
                ;;
            cmgen__subcmd__help,version)
                cmd="cmgen__subcmd__help__subcmd__version"
                ;;
            cmgen__subcmd__help__subcmd__edit,add)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add"
                ;;
            cmgen__subcmd__help__subcmd__edit,fix)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__fix"
                ;;
            cmgen__subcmd__help__subcmd__edit,remove)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove"
                ;;
            cmgen__subcmd__help__subcmd__edit,set)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,annotation)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__annotation"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,base)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__base"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,buildmetadata)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,component)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__component"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,configmap)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__configmap"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,generator)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__generator"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,label)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__label"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,patch)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__patch"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,resource)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__resource"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,secret)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__secret"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__add,transformer)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__transformer"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,annotation)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__annotation"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,buildmetadata)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,configmap)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__configmap"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,label)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__label"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,patch)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__patch"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,resource)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__resource"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,secret)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__secret"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__remove,transformer)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__transformer"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,annotation)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__annotation"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,buildmetadata)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__buildmetadata"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,configmap)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__configmap"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,image)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__image"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,label)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__label"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,nameprefix)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__nameprefix"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,namespace)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__namespace"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,namesuffix)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__namesuffix"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,replicas)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__replicas"
                ;;
            cmgen__subcmd__help__subcmd__edit__subcmd__set,secret)
                cmd="cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__secret"
                ;;
            *)
                ;;
        esac
    done

    case "${cmd}" in
        cmgen)
            opts="-h -V --help --version build check rule list test explain diff sync create edit version completion help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 1 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__build)
            opts="-o -e -h --app --output --all --apps --exclude --redact --strict --style --reorder --enable-managedby-label --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --app)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --output)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -o)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --exclude)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --style)
                    COMPREPLY=($(compgen -W "kustomize preserve" -- "${cur}"))
                    return 0
                    ;;
                --reorder)
                    COMPREPLY=($(compgen -W "legacy none" -- "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__check)
            opts="-e -h --min-severity --fail-on --fail-on-skip --new-only --allow --portable --fix --unsafe-fixes --format --staged --since --exclude --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --min-severity)
                    COMPREPLY=($(compgen -W "hint warning error" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "hint warning error" -- "${cur}"))
                    return 0
                    ;;
                --allow)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -W "text concise github gitlab sarif json" -- "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --exclude)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__completion)
            opts="-h --help bash elvish fish powershell zsh"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__create)
            opts="-h --resources --autodetect --recursive --namespace --nameprefix --namesuffix --labels --annotations --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --resources)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --nameprefix)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namesuffix)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --labels)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --annotations)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__diff)
            opts="-n -e -h --app --since --fail-on-skip --format --live --full --kubeconfig --context --namespace --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --app)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -W "text json markdown" -- "${cur}"))
                    return 0
                    ;;
                --kubeconfig)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --context)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit)
            opts="-h --help add set remove fix help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add)
            opts="-h --help resource base component generator transformer configmap secret patch label annotation buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__annotation)
            opts="-f -h --force --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__base)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__buildmetadata)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__component)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__configmap)
            opts="-h --namespace --from-literal --from-file --from-env-file --disableNameSuffixHash --behavior --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-literal)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-file)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-env-file)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --behavior)
                    COMPREPLY=($(compgen -W "create merge replace" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__generator)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help)
            opts="resource base component generator transformer configmap secret patch label annotation buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__base)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__component)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__generator)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__help__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__label)
            opts="-f -h --force --without-selector --include-templates --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__patch)
            opts="-h --path --patch --group --version --kind --name --namespace --label-selector --annotation-selector --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --path)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --patch)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --group)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --kind)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --label-selector)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --annotation-selector)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__resource)
            opts="-h --no-verify --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__secret)
            opts="-h --namespace --from-literal --from-file --from-env-file --disableNameSuffixHash --type --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-literal)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-file)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-env-file)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --type)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__add__subcmd__transformer)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__fix)
            opts="-h --vars --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help)
            opts="add set remove fix help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add)
            opts="resource base component generator transformer configmap secret patch label annotation buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__base)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__component)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__generator)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__add__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__fix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove)
            opts="resource transformer configmap secret patch label annotation buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__remove__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set)
            opts="image replicas nameprefix namesuffix namespace label annotation configmap secret buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__image)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__nameprefix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__namespace)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__namesuffix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__replicas)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__help__subcmd__set__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove)
            opts="-h --help resource transformer configmap secret patch label annotation buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__annotation)
            opts="-i -h --ignore-non-existence --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__buildmetadata)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__configmap)
            opts="-h --namespace --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help)
            opts="resource transformer configmap secret patch label annotation buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__help__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__label)
            opts="-i -h --ignore-non-existence --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__patch)
            opts="-h --path --patch --group --version --kind --name --namespace --label-selector --annotation-selector --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --path)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --patch)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --group)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --kind)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --label-selector)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --annotation-selector)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__resource)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__secret)
            opts="-h --namespace --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__remove__subcmd__transformer)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set)
            opts="-h --help image replicas nameprefix namesuffix namespace label annotation configmap secret buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__annotation)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__buildmetadata)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__configmap)
            opts="-h --namespace --from-literal --new-namespace --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-literal)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --new-namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help)
            opts="image replicas nameprefix namesuffix namespace label annotation configmap secret buildmetadata help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__image)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__nameprefix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__namespace)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__namesuffix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__replicas)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__help__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__image)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__label)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__nameprefix)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__namespace)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__namesuffix)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__replicas)
            opts="-h --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__edit__subcmd__set__subcmd__secret)
            opts="-h --namespace --from-literal --new-namespace --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --from-literal)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --new-namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__explain)
            opts="-e -h --app --format --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --app)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -W "text json" -- "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help)
            opts="build check rule list test explain diff sync create edit version completion help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__build)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__check)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__completion)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__create)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__diff)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit)
            opts="add set remove fix"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add)
            opts="resource base component generator transformer configmap secret patch label annotation buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__base)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__component)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__generator)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__add__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__fix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove)
            opts="resource transformer configmap secret patch label annotation buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__patch)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__resource)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__remove__subcmd__transformer)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set)
            opts="image replicas nameprefix namesuffix namespace label annotation configmap secret buildmetadata"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 4 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__annotation)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__buildmetadata)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__configmap)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__image)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__label)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__nameprefix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__namespace)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__namesuffix)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__replicas)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__edit__subcmd__set__subcmd__secret)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 5 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__explain)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__list)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__rule)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__sync)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__test)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__help__subcmd__version)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__list)
            opts="-h --format --staged --since --exclude --changed --include-bases --apps --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "text json" -- "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --exclude)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --changed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__rule)
            opts="-h --format --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "text json" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__sync)
            opts="-n -e -h --app --dry-run --remove-secret-keys --force --field-manager --watch --prune --yes --keep --min-age --kubeconfig --context --namespace --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --app)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --field-manager)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --keep)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --min-age)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --kubeconfig)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --context)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --namespace)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -n)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__test)
            opts="-e -h --update --apps --require-snapshots --snapshot-dir --fail-on-skip --format --staged --since --exclude --load-restrictor --offline --enable-helm --helm-command --helm-kube-version --helm-api-versions --helm-debug --enable-alpha-plugins --enable-exec --env --mount --network --network-name --as-current-user --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --snapshot-dir)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -W "text github junit json" -- "${cur}"))
                    return 0
                    ;;
                --since)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --exclude)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --load-restrictor)
                    COMPREPLY=($(compgen -W "LoadRestrictionsRootOnly LoadRestrictionsNone" -- "${cur}"))
                    return 0
                    ;;
                --offline)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --enable-helm)
                    COMPREPLY=($(compgen -W "true false" -- "${cur}"))
                    return 0
                    ;;
                --helm-command)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-kube-version)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --helm-api-versions)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --env)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -e)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --mount)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --network-name)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        cmgen__subcmd__version)
            opts="-o -h --short --output --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --output)
                    COMPREPLY=($(compgen -W "json yaml" -- "${cur}"))
                    return 0
                    ;;
                -o)
                    COMPREPLY=($(compgen -W "json yaml" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
    esac
}

if [[ "${BASH_VERSINFO[0]}" -eq 4 && "${BASH_VERSINFO[1]}" -ge 4 || "${BASH_VERSINFO[0]}" -gt 4 ]]; then
    complete -F _cmgen -o nosort -o bashdefault -o default cmgen
else
    complete -F _cmgen -o bashdefault -o default cmgen
fi
