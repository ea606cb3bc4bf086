# yaml-language-server: $schema=scenario.schema.json
#
# The built-in scenario: Kubernetes 1.13 to 1.37 and etcd 3.2 to 3.7. Every other scenario extends it.
# Raise a `revision` only when the milestone comes to mean something else, never for a new wording.
# A literal of 11 characters or more is the fastest to search for.
format: 1
extends: nothing

components:
  etcd:
    started: etcd.started
    revision: 1
    ready: etcd.serving
    reaches:
      - {id: etcd.leader_elected, otherwise: has no leader}
      - {id: etcd.serving, otherwise: elected a leader but is not serving}
      - id: etcd.healthy
        otherwise: is not healthy
        within: 1m
        waiting:
          - {any_of: [serving /health false, "/health error"], shared: true}
          # kubeadm probes these where etcd has them.
          - {literal: Health check error, fields: {path: ^/(readyz|livez)}, shared: true}
    newest: "3.7"
    must_stay_up: true
    static_pod: true
    opening:
      - literal: grpc server on single port
      - literal: and used environment variable
      - literal: loaded server configuration
      - literal: configuring peer listeners
      - literal: failed to detect default host
        fields: {error: .}
    start:
      - {literal: starting an etcd server, value: "{etcd-version}", node: "{name}"}
      - {literal: "etcd Version: ", regex: '^etcd Version: (?<version>\S+)', value: "{version}"}
    # k3s reads its old data with a throwaway etcd, which elects itself.
    temporary:
      - {literal: starting an etcd server, fields: {data-dir: etcd-tmp$}}
    secondary:
      # kubespray and kOps can keep Events in an etcd of their own.
      - {literal: starting an etcd server, fields: {name: events}}
      - {literal: starting an etcd server, fields: {data-dir: events}}
      - {literal: "data dir = ", regex: ^data dir = .*events}
      # An application's members find each other through a Service.
      - {literal: starting an etcd server, fields: {initial-advertise-peer-urls: '\.svc\b|-headless\b|//[\w-]+-\d+\.[a-z][\w-]*:'}}
      - {literal: starting an etcd server, fields: {data-dir: ^/bitnami/}}
    fresh:
      - {literal: starting local member, regex: ^starting}
      - {literal: "starting member ", regex: '^starting member \w+ in cluster'}
    old_data:
      - {literal: starting local member, regex: ^restarting}
      - {literal: "starting member ", regex: '^restarting member \w+ in cluster'}
    once:
      # Not "elected leader", which a member logs whenever it joins.
      - {literal: became leader at term 2, regex: 'term 2\b', value: the first election}
    settings:
      election-timeout:
        - {literal: starting an etcd server, value: "{election-timeout}"}
        - {literal: "election = ", regex: '^election = (?<time>\d+ms)', value: "{time}"}
    fatal:
      - {level: fatal, shared: true}
      # Go's runtime writes these with no stamp.
      - &panic {literal: "panic: ", regex: "^panic: ", shared: true}
      - &crash {literal: "fatal error: ", regex: "^fatal error: ", shared: true}
      - &flag {any_of: [flag provided but not defined, "unknown flag: "], regex: "^(flag|unknown)", shared: true, while_starting: true}
      # etcd logs these as warnings, and exits.
      - {literal: failed to verify flags, shared: true}
      - {literal: error verifying flags, shared: true}
    stop:
      - {literal: received signal; shutting down, shared: true}
      - {literal: " signal, shutting down", regex: ^received, shared: true}

  kube-apiserver:
    started: apiserver.started
    revision: 1
    ready: apiserver.serving
    reaches:
      - {id: apiserver.serving, otherwise: never served}
      - id: apiserver.ready
        otherwise: serves but is not ready
        within: 2m
        waiting:
          - {literal: "check failed: readyz", shared: true}
    needs: [etcd]
    starts_after: kubelet.started
    newest: "1.37"
    must_stay_up: true
    static_pod: true
    evidence:
      - literal: quota admission added evaluator
      - literal: "Using reconciler: "
      - literal: Starting crd-autoregister
      - literal: Resetting endpoints for master
      # k3s runs it in its own process, under its own name and on this port.
      - {literal: "Running kube-apiserver ", regex: '^Running kube-apiserver .*(,k3s|--secure-port=6444)\b'}
      - {literal: Adding GroupVersion, regex: ^Adding GroupVersion api(extensions|registration)\.k8s\.io}
      - {literal: Serving securely on, regex: '^Serving securely on \S*:1?6443\b'}
    opening:
      - literal: "FLAG: --admission-control="
        shared: true
      - literal: external host was not specified
        regex: ^external host was not specified, using (?<address>\S+)
        node: "{address}"
      # RKE2's supervisor only announces it, and the apiserver logs elsewhere.
      - {literal: "Running kube-apiserver ", regex: ^Running kube-apiserver --, shared: true}
    start:
      # Older controller managers, kubelets and kube-proxies log the same words.
      - literal: "Version: v1."
        regex: '^Version: v(?<version>[^\s,;]+)'
        except: {caller: controllermanager}
        value: "{version}"
        shared: true
    fresh:
      - literal: created PriorityClass system-
    old_data:
      - literal: all system priority classes are created
    once:
      - literal: allocated clusterIPs
        fields: {service: ^default/kubernetes$}
        value: the allocation of default/kubernetes
        within: 3ms
    fatal: &fatal
      - {level: fatal, shared: true}
      - *panic
      - *crash
      - *flag
      - {literal: command failed, regex: ^command failed$, value: "{err}", shared: true}
      # In JSON these have no level. Since 1.26 a lost lease is logged as an error, and the process exits.
      - {literal: PostStartHook, regex: '^PostStartHook "\S+" failed', shared: true}
      - {literal: eaderelection lost, regex: '^[Ll]eaderelection lost', shared: true}
      - any_of: [Error creating leases, Unable to create storage backend, Failed to wait for apiserver, rror starting controllers, rror building controller context]
        regex: '^([Ee]rror|Unable|Failed) '
        shared: true
      # Later on, this is some other command's, in a console.
      - {literal: "Error: ", regex: '^Error: (?<cause>.+)', value: "{cause}", shared: true, while_starting: true}
    stop:
      - {literal: Shutting down kubernetes service endpoint reconciler, shared: true}

  kube-controller-manager:
    reaches:
      - id: controller_manager.leading
        otherwise: never got its lease
        within: 2m
        # One on standby never leads either, but it is silent.
        waiting:
          - {literal: rror retrieving resource lock kube-system/kube-controller-manager, shared: true}
          - {literal: Error retrieving lease lock, fields: {lock: /kube-controller-manager$}, shared: true}
    needs: [etcd, kube-apiserver]
    newest: "1.37"
    must_stay_up: true
    static_pod: true
    evidence:
      - literal: Proceeding to collect garbage
      - {literal: ttempting to acquire leader lease, regex: kube-system/kube-controller-manager\b}
      - {literal: ttempting to acquire leader lease, fields: {lock: ^kube-system/kube-controller-manager$}}
    start:
      - {literal: Serving securely on, regex: '^Serving securely on \S*:10257\b'}
    fatal: *fatal

  kube-scheduler:
    reaches:
      - id: scheduler.leading
        otherwise: never got its lease
        within: 2m
        waiting:
          - {literal: rror retrieving resource lock kube-system/kube-scheduler, shared: true}
          - {literal: Error retrieving lease lock, fields: {lock: /kube-scheduler$}, shared: true}
    needs: [etcd, kube-apiserver]
    newest: "1.37"
    must_stay_up: true
    static_pod: true
    evidence:
      - {literal: ttempting to acquire leader lease, regex: kube-system/kube-scheduler\b}
      - {literal: ttempting to acquire leader lease, fields: {lock: ^kube-system/kube-scheduler$}}
    opening:
      - literal: Starting Kubernetes Scheduler
    start:
      - {literal: Serving securely on, regex: '^Serving securely on \S*:10259\b'}
    fatal: *fatal

  kubelet:
    started: kubelet.started
    revision: 1
    reaches:
      - {id: node.registered, otherwise: never registered its node, within: 1m}
      - id: node.ready
        otherwise: has a node that is not ready
        within: 90s
        waiting:
          - {any_of: [Container runtime network not ready, Container runtime not ready], regex: ^Container, shared: true}
          - {literal: kipping pod synchronization, shared: true}
    needs: [containerd, etcd, kube-apiserver]
    newest: "1.37"
    must_stay_up: true
    # It exits until kubeadm has written its files, and kubeadm restarts it once more.
    may_restart: true
    evidence:
      - {literal: Started kubelet, regex: ^Started kubelet$}
    start:
      - {literal: Kubelet version, regex: ^Kubelet version$, value: "{kubeletVersion}"}
      - {literal: "Version: v1.", regex: '^Version: v(?<version>\S+)', value: "{version}", shared: true}
    fatal:
      - {level: fatal, except: {message: &unconfigured 'config\.yaml: no such file'}, shared: true}
      - {literal: command failed, regex: ^command failed$, except: {err: *unconfigured}, value: "{err}", shared: true}
      - {literal: "Error: ", regex: '^Error: (?<cause>.+)', except: {message: *unconfigured}, value: "{cause}", shared: true, while_starting: true}
      - any_of: [Failed to run kubelet, Failed to start ContainerManager, Failed to start cAdvisor, Failed to parse kubelet flag]
        regex: ^Failed
        shared: true
      - *panic
      - *crash

  containerd:
    must_stay_up: true
    may_restart: true
    start:
      - {literal: starting containerd, regex: ^starting containerd$, value: "{version}"}
    fatal:
      - {level: fatal, shared: true}
      - any_of: ["containerd: failed to ", "containerd: load required plugin ", "containerd: required plugin ", "containerd: invalid "]
        regex: '^containerd: (?<cause>.+)'
        value: "{cause}"
        shared: true
      - *panic
      - *crash

  # The supervisors. Their services restart them until they are up.
  k3s:
    reaches: &agent
      - id: agent.joined
        otherwise: is still waiting
        within: 2m
        waiting:
          - any_of: [Waiting to retrieve agent configuration, Failed to test data store connection, Waiting for API server to become, Waiting for etcd server to become]
            shared: true
    must_stay_up: true
    may_restart: true
    start:
      - {any_of: [Starting k3s v, Starting k3s agent v], regex: '^Starting k3s (agent )?v(?<version>\S+)', value: "{version}"}
    fatal: &supervisor
      - {level: fatal, shared: true}
      - *panic
      - *crash

  rke2:
    reaches: *agent
    must_stay_up: true
    may_restart: true
    start:
      - {any_of: [Starting rke2 v, Starting rke2 agent v], regex: '^Starting rke2 (agent )?v(?<version>\S+)', value: "{version}"}
    fatal: *supervisor

exits:
  - literal: "Main process exited, code="
    regex: '^(?<name>[\w-]+?)(-server|-agent)?\.service: Main'
    # A service that is stopped ends in one of these ways.
    except: {message: 'status=(0|15|143)\b'}
    value: "{name}"
  # The kernel keeps 15 characters of a name.
  - literal: "ut of memory: Kill"
    regex: 'process \d+ \((?<name>[\w-]+?)(-server|-agent)?\)'
    value: "{name}"

clock_steps:
  # chrony; ntpd and ntpdate; Talos.
  - {literal: "System clock was stepped by ", regex: 'by (?<seconds>-?[\d.]+) seconds', value: "{seconds}"}
  - {any_of: ["step time server ", "time stepped by "], regex: '(offset|by) \+?(?<seconds>-?[\d.]+)', value: "{seconds}"}
  - any_of: ["adjusting time (jump) by ", Initial clock synchronization to, Clock change detected, Time has been changed, Time jumped backwards]

applied:
  - any_of: [" unchanged", " configured", " serverside-applied"]
    regex: '^(?<object>[a-z0-9.-]+/[a-z0-9][\w.:-]*) (unchanged|configured|serverside-applied)$'
    value: "{object}"

installers:
  kubeadm:
    failed:
      - {literal: "[preflight] Some fatal errors"}
      - {literal: error execution phase, regex: '^(error: )?(?<cause>error execution phase .+)', value: "{cause}"}
      # After any other error, such as one in its configuration.
      - {literal: To see the stack trace of this error, value: it ended on an error, node: any}
    recovered:
      - {any_of: &joined [has initialized successfully!, This node has joined the cluster], node: any}
      - {any_of: *joined}
  cloud-init:
    failed:
      - {literal: "[WARNING]: Failed ", regex: '\[WARNING\]: (?<cause>Failed (running /|to run module).+)', value: "{cause}"}
  Helm:
    failed:
      # `upgrade --install` has no prefix.
      - any_of: [INSTALLATION FAILED, UPGRADE FAILED, unable to build kubernetes objects, "failed pre-install: ", "failed post-install: ", and has been uninstalled, "Error: timed out waiting"]
        regex: '^Error: (?<cause>.+)'
        value: "{cause}"
      # Helm 3.12 and later, 4.0, and 4.2.
      - any_of: ["Error: context deadline exceeded", "Error: client rate limiter Wait", "Error: resource not ready", "Error: resource "]
        regex: '^Error: (?<cause>(context|client|resource (\S+ )?not ready).*)'
        value: "{cause}"
        shared: true
      # helmfile names the release first, and quotes Helm's error far below.
      - {literal: failed processing release, regex: 'failed processing release (?<name>[^\s:]+): ', node: "{name}"}
    details:
      - {literal: "  Error: ", regex: '^  Error: (?<cause>.+)', value: "{cause}"}
    # With --debug. Helm 3 says what is not ready every two seconds, and Helm 4 when that changes.
    waits:
      - any_of: [" is not ready: ", " is not bound: ", " is not completed: ", "Service does not have "]
        regex: '\[debug\] '
      - {literal: 'msg="waiting for resource" '}
    recovered:
      - {literal: "STATUS: deployed", regex: ^STATUS}
  # OpenTofu has the same words.
  Terraform:
    failed:
      # Terragrunt ends with the errors that stand, indented.
      - {literal: "Error: ", regex: '^(  )?│ Error: (?<cause>.+)', value: "{cause}"}
      # With -no-color there is no frame.
      - {literal: "Error: ", regex: '^Error: (?<cause>.+)', value: "{cause}", shared: true, except: {"@module": .}}
      - {literal: "Error: ", fields: {"@module": '^(terraform|tofu)\.ui$', "@level": ^error$}, value: "{summary}: {detail}", node: "{address}"}
    details:
      - {literal: "  with ", regex: '^((  )?│ )?  with (?<address>\S.*),$', node: "{address}"}
    recovered:
      - {any_of: ["Apply complete! Resources", "Destroy complete! Resources"], node: "*"}
  eksctl:
    failed:
      - literal: while waiting for CloudFormation stack
        regex: '(?<cause>unexpected status .* stack "(?<stack>[^"]+)")'
        value: "{cause}"
        node: "{stack}"
      - literal: "error(s) occurred and "
        regex: '(?<cause>\d+ error\(s\) occurred and .*), you may wish to check CloudFormation'
        value: "{cause}"
    details:
      - {literal: ": CREATE_FAILED ", regex: '(?<cause>AWS::\S+: CREATE_FAILED .+)', value: "{cause}", except: {message: "cancelled|failed to create:"}}
  kind:
    failed:
      - {literal: "ERROR: failed to create cluster", regex: '^ERROR: (?<cause>.+)', value: "{cause}"}
    recovered:
      - {literal: 'Set kubectl context to "kind-'}
  Ansible:
    failed:
      # The last that matches is quoted.
      - any_of: &failed_task ["]: FAILED! =>", "]: UNREACHABLE! =>", "(item="]
        regex: '^(fatal|failed): \[(?<host>[^\] ]+)'
        node: "{host}"
      - any_of: *failed_task
        regex: '^(fatal|failed): \[(?<host>[^\] ]+).*"msg": "(?<cause>(\\.|[^"\\])+)'
        node: "{host}"
        value: "{cause}"
      - any_of: *failed_task
        regex: '^(fatal|failed): \[(?<host>[^\] ]+).*"stderr": "(?<cause>(\\.|[^"\\])+)'
        node: "{host}"
        value: "{cause}"
      # Zuul's callback has words of its own, each behind the host's name.
      - {literal: ERROR, regex: ^ERROR$, value: a task failed, shared: true}
    recovered:
      - {literal: ...ignoring, regex: '^\.\.\.ignoring'}
      - {literal: Ignoring Errors, regex: '^ERROR: Ignoring'}
      - {literal: "unreachable: 0 failed: 0"}
      - {literal: "unreachable=0 ", regex: '^(?<host>\S+) +: ok=.* failed=0\b', node: "{host}"}
  GitHub:
    failed:
      # Any other `##[error]` may be only an annotation.
      - literal: "##[error]"
        regex: '^##\[error\](?<cause>(Process completed with exit code|The operation was canceled|The (action|job|runner) .*(timed out|exceeded the maximum|shutdown signal|was canceled)|Docker run failed|The process .* failed with exit code).*)'
        value: "{cause}"
  GitLab:
    failed:
      - {literal: "ERROR: Job failed", regex: '^ERROR: (?<cause>Job failed.*)', value: "{cause}"}
  Zuul:
    failed:
      - {literal: "RUN END RESULT_", regex: '^[A-Z-]*RUN END (?<cause>RESULT_[A-Z_]+)', except: {message: RESULT_NORMAL}, value: "{cause}"}
      - {literal: " unreachable: ", regex: '^ok: \d+ changed: \d+ unreachable: ([1-9]|0 failed: [1-9])'}
  Talos:
    failed:
      - {literal: error running phase, regex: '(?<cause>error running phase \d+ in \w+ sequence.+)', value: "{cause}", node: sequence}
      - any_of: ["](Failed): ", "](Waiting): Error running", "](Running): Health check failed"]
        regex: '(?<cause>service\[(?<service>[\w-]+)\]\(.+)'
        value: "{cause}"
        node: "{service}"
    recovered:
      - {literal: " sequence: done", regex: '(boot|install) sequence', node: sequence}
      - any_of: ["](Running): Health check successful", "](Running): Started ", "](Finished): "]
        regex: 'service\[(?<service>[\w-]+)\]'
        node: "{service}"

# They say only that another part is not up yet, or give advice.
routine_errors:
  - regex: ':(1?6443|7445|8443|2379): connect: connection refused|the server is currently unable|is forbidden: User "system:(kube-|anonymous)'
  - fields: {err: ':(1?6443|7445|8443): connect: connection refused|nodes? "[^"]+" not found|is forbidden: User "system:(kube-|anonymous)'}
  - regex: '(?i)^node "[^"]+" not found|^skipping api|^no authentication-kubeconfig|^neither --kubeconfig|deprecated'
  - regex: '(?i)^(image garbage collection failed|unable to update cni config|failed to load cni during init)'
  - regex: '(?i)^simple token is not|^running http and grpc|^check file permission|^it isn.t recommended'
  - regex: '--ignore-preflight-errors|^To see the stack trace|^, error: exit status|^FAILED - RETRYING'

milestones:
  - id: containerd.ready
    component: containerd
    revision: 1
    literal: containerd successfully booted

  - id: etcd.leader_elected
    component: etcd
    revision: 1
    literal: " elected leader "
    regex: '^raft\.node: \w+ elected leader \w+ at term'

  - id: etcd.serving
    component: etcd
    revision: 1
    literal: ready to serve client requests
    regex: ^ready to serve
  # With --logger=zap, etcd 3.4 logs only this.
  - id: etcd.serving
    component: etcd
    revision: 1
    literal: serving client traffic
    regex: ^serving client traffic

  - id: apiserver.serving
    component: kube-apiserver
    revision: 1
    literal: Serving securely on
    regex: ^Serving securely on
    # The ports of the scheduler and the controller managers, which may share the process.
    except: {message: ':102[56]\d\b'}
    shared: true

  - id: controller_manager.leading
    component: kube-controller-manager
    revision: 1
    literal: uccessfully acquired lease
    regex: ^successfully acquired lease kube-system/kube-controller-manager(\s|$)
  - id: controller_manager.leading
    component: kube-controller-manager
    revision: 1
    literal: uccessfully acquired lease
    fields: {lock: ^kube-system/kube-controller-manager$}

  - id: scheduler.leading
    component: kube-scheduler
    revision: 1
    literal: uccessfully acquired lease
    regex: ^successfully acquired lease kube-system/kube-scheduler(\s|$)
  - id: scheduler.leading
    component: kube-scheduler
    revision: 1
    literal: uccessfully acquired lease
    fields: {lock: ^kube-system/kube-scheduler$}

  - id: node.registered
    component: kubelet
    revision: 1
    literal: Successfully registered node
    regex: ^Successfully registered node

  - id: node.ready
    component: kubelet
    revision: 1
    literal: node status as it just became ready
  - id: node.ready
    component: kubelet
    revision: 1
    literal: event message for node
    fields: {event: ^NodeReady$}
  - id: node.ready
    component: kubelet
    revision: 1
    literal: event message for node
    regex: ^Recording NodeReady event

  - id: crd:{group}/{version}
    component: kube-apiserver
    revision: 1
    versions: ">=1.27"
    literal: Adding GroupVersion
    regex: ^Adding GroupVersion (?<group>[^\s.]+\.\S+) (?<version>\S+) to ResourceManager
    # Built-in and metrics APIs log the same line. A CRD's group may end in k8s.io too.
    except:
      message: >-
        (?x) ^Adding\ GroupVersion\ (
          admissionregistration | apiextensions | apiregistration | authentication | authorization
          | certificates | coordination | discovery | events | flowcontrol\.apiserver | internal\.apiserver
          | lifecycle | networking | node | rbac\.authorization | resource | scheduling | storage | storagemigration
          | metrics | custom\.metrics | external\.metrics
        )\.k8s\.io\s
    repeats: true
    shared: true

  - id: service:{service}
    component: kube-apiserver
    revision: 1
    versions: ">=1.23"
    literal: allocated clusterIPs
    regex: ^allocated clusterIPs$

# Objects give releases, workloads and images too. Where both do, the finer stamps are taken.
activities:
  - id: image:{repository}
    source: containerd
    pair_by: "{reference}"
    facts: {tag: "{tag}", digest: "{digest}", size: "{size}"}
    begin:
      - literal: 'PullImage "'
        regex: '^PullImage "(?<reference>(?<repository>[^"@]+?)(:(?<tag>[^:/@"]+))?(@[^"]+)?)"$'
    # A pull that failed goes on until one succeeds.
    end:
      - literal: 'Pulled image "'
        regex: '^Pulled image "(?<reference>[^"]+)".* repo digest "([^"@]*@(?<digest>[^"]+))?", size "(?<size>\d+)"'
      - literal: returns image reference
        regex: '^PullImage "(?<reference>[^"]+)" returns'

  # The last line names the image by its digest or, from 1.35.2, by its id. So the two are paired by the request's id.
  - id: image:{repository}
    source: cri-o
    pair_by: "{id}"
    facts: {tag: "{tag}", digest: "{digest}", id: "{image_id}"}
    begin:
      - literal: "Pulling image: "
        regex: '^Pulling image: (?<repository>[^\s@]+?)(:(?<tag>[^:/@\s]+))?(@\S+)?$'
        fields: {id: .}
    end:
      - {literal: "Pulled image: ", regex: '^Pulled image: ((sha256:)?(?<image_id>[0-9a-f]{64})$|[^\s@]+(@(?<digest>\S+))?)', fields: {id: .}}

  # A pod is named by its workload and a hash or two, or a number.
  - id: workload:{workload}
    source: kubelet
    pair_by: "{pod}"
    again: joined
    lasted: "{podStartE2EDuration}"
    without_pulls: "{podStartSLOduration}"
    init: "{totalInitContainerRuntime}"
    began: "{podCreationTimestamp}"
    at: "{watchObservedRunningTime}"
    end:
      - literal: Observed pod startup duration
        fields:
          pod: '^(?<workload>.+?)((-[b-df-hj-np-tv-xz24-9]{6,10})?-[b-df-hj-np-tv-xz24-9]{5}|-\d+)?$'
        # Static pods are named by their node, and a CronJob's by the minute.
        except:
          pod: '^(kube-system|openshift-[\w-]+)/(etcd|kube-apiserver|(kube|cloud)-controller-manager|(openshift-)?kube-scheduler|kube-vip)-|-[23]\d{7}-\w{5}$'

  - id: phase:kubeadm/{name}
    source: kubeadm
    in_turn: true
    begin:
      - regex: '^\[(?<name>[a-z-]+)\] '
        any_of:
          - "[init] Using Kubernetes"
          - "[preflight] "
          - "[certs] Using"
          - "[kubeconfig] "
          - "[etcd] Creating"
          - "[etcd] Announced"
          - "[check-etcd] "
          - "[download-certs] "
          - "[control-plane] "
          - "[kubelet-start] "
          - "[wait-control-plane] "
          - "[kubelet-check] "
          - "[api-check] "
          - "[control-plane-check] "
          - "[apiclient] "
          - "[upload-config] "
          - "[kubelet] Creating"
          - "[upload-certs] "
          - "[mark-control-plane] "
          - "[bootstrap-token] "
          - "[kubelet-finalize] "
          - "[addons] Applied"
    end:
      - any_of: [has initialized successfully!, This node has joined the cluster, "[reset] Stopping", "[reset] Deleting"]

  # Helm prints nothing until it is done, and then the second at which it began. A traced command is finer.
  - id: release:{namespace}/{name}
    source: helm
    pair_by: "{name}"
    began: "{deployed}"
    begin:
      - any_of: ["helm install ", "helm upgrade "]
        regex: '^\++ helm \w+( (-i|--install|--wait|--atomic|--debug|--create-namespace))* (?<name>[a-z0-9][\w.-]*) ((.* )?(-n|--namespace)[ =](?<namespace>[a-z0-9-]+))?'
        except: {message: --dry-run|--generate-name}
      - {literal: does not exist. Installing it now, regex: '^Release "(?<name>[^"]+)"'}
      # helmfile holds Helm's output back until Helm has ended.
      - {literal: "Upgrading release=", regex: '^Upgrading release=(?<name>[^\s,]+), chart=[^,]*(, namespace=(?<namespace>[a-z0-9-]+))?'}
      - &helm_history {literal: getting history for release, regex: '(\[debug\] getting history for release |msg="getting history for release" release=)(?<name>\S+)$'}
    # A dry run prints the same report, and so does `helm status`.
    cancel:
      - {literal: "STATUS: pending-", regex: '^STATUS: pending-'}
      - {literal: "RESOURCES:", regex: '^RESOURCES:$'}
      # What has been tested or replaced was not just installed.
      - {any_of: ["Last Started: ", "STATUS: superseded", "STATUS: uninstalled"], regex: '^(Last|STATUS)'}
    cancel_next:
      - {any_of: ["helm status ", "helm get all ", "helm test "], regex: '^(\++ |\$ |##\[group\]Run )helm '}
    or_end:
      - {literal: "[debug] wait for resources succeeded"}
    remember:
      - *helm_history
      - {literal: " is not ready: ", regex: '\[debug\] \w+ is not ready: (?<namespace>[a-z0-9-]+)/'}
      - {literal: "NAME: ", regex: '^NAME: (?<name>\S+)$'}
      - {literal: "LAST DEPLOYED: ", regex: '^LAST DEPLOYED: \w+ (?<deployed>.+)'}
    end:
      - {literal: "NAMESPACE: ", regex: '^NAMESPACE: (?<namespace>\S+)$'}

  # Both of Flux's last lines come again at every interval.
  - id: release:{namespace}/{name}
    source: helm-controller
    begin:
      - {literal: "' action with timeout of", regex: "^running '(install|upgrade)'"}
    end:
      - literal: release in-sync with desired state
  - id: release:{namespace}/{name}
    source: kustomize-controller
    lasted: "{took}"
    end:
      - literal: Reconciliation finished in
        regex: '^Reconciliation finished in (?<took>[^\s,]+)'
        fields: {Kustomization: .}

  - id: task:{name}
    source: ansible
    in_turn: true
    again: numbered
    lasted: "{previous}"
    begin:
      - any_of: ["TASK [", "LOOP [", "RUNNING HANDLER ["]
        regex: '^(TASK|LOOP|RUNNING HANDLER) \[(?<name>.*)\]( \**)?$'
    remember:
      - {literal: "task path: ", regex: '^task path: '}
    end:
      - {any_of: [PLAY RECAP, "RUN END RESULT_"], regex: '^(PLAY RECAP|[A-Z-]*RUN END)'}
    timer:
      - {literal: ")       ", regex: '\((?<previous>\d+:\d\d:\d\d\.\d+)\) {7}\d+:\d\d:\d\d\.\d+ '}

  # The summary of profile_tasks lists the longest tasks. That of profile_roles looks the same, but ends in tildes.
  - id: task:{name}
    source: ansible-summary
    is_summary: true
    again: numbered
    lasted: "{took}"
    remember:
      - {literal: "==============================================================================="}
    end:
      - {literal: "--- ", regex: '^(?<name>\S.*?) -{3,} (?<took>\d+\.\d\d)s$', except: {message: '^total -'}}
    cancel:
      - {literal: "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~"}

  # With -json, the same words are each record's message. A replacement is two actions, which are joined.
  - id: infra:{address}
    source: terraform
    pair_by: "{address} {action}"
    again: joined
    lasted: "{took}"
    begin:
      - any_of: [": Creating...", ": Modifying...", ": Destroying...", ": Reading..."]
        regex: '^(?<address>[\w-]+\.\S.*?)( \(deposed object \w+\))?: (?<action>Creat|Modif|Destr|Read)\w+\.\.\.'
    end:
      - literal: " complete after "
        regex: '^(?<address>[\w-]+\.\S.*?)( \(deposed object \w+\))?: (?<action>Creat|Modif|Destr|Read)\w* complete after (?<took>\w+)'
    present:
      - {literal: ": Refreshing state...", regex: '^(?<address>[\w-]+\.\S.*?): Refreshing state'}

  # eksctl does not say when a stack is done, so each ends with the line that comes next.
  - id: infra:{stack}
    source: eksctl
    begin:
      - {literal: building cluster stack, regex: ' building cluster stack "(?<stack>[^"]+)"'}
    end:
      - any_of: [nodegroup stack ", building iamserviceaccount stack, "creating addon", waiting for the control plane to, saved kubeconfig as]
        regex: '\]  (building|creating addon|waiting for the|saved)'
  - id: infra:{stack}
    source: eksctl
    begin:
      - any_of: [nodegroup stack ", building iamserviceaccount stack]
        regex: ' building (managed nodegroup|nodegroup|iamserviceaccount) stack "(?<stack>[^"]+)"'
    end:
      - any_of: [waiting for the control plane to, saved kubeconfig as, " nodegroup(s) in cluster", created serviceaccount]
        regex: '\]  (waiting for the|saved|created)'

  - id: phase:kind/{name}
    source: kind
    again: numbered
    begin:
      - any_of: &kind_steps
          - Ensuring node image
          - Preparing nodes
          - Configuring the external load balancer
          - Writing configuration
          - Starting control-plane
          - Installing CNI
          - Installing StorageClass
          - Joining more control-plane nodes
          - Joining worker nodes
          - " for control-plane = Ready"
        regex: '^ *• (?<name>[A-Z][a-z]+( [A-Za-z-]+)*)'
    end:
      - {any_of: *kind_steps, regex: '^ *✓ (?<name>[A-Z][a-z]+( [A-Za-z-]+)*)'}

  # A command is named by its program and a plain word, since any argument may be a secret or differ in each run.
  # Those of kubectl and Helm say what is deployed, so a few more are kept.
  - id: command:{text}
    source: shell
    in_turn: true
    again: numbered
    ends_with_log: true
    only_in_console: true
    begin:
      - literal: "+ "
        regex: >-
          (?x) ^\+\ (sudo\ (-E\ )?)? (\S*/)? (?<text>
            (kubectl|helm|helmfile|flux|kustomize|istioctl|terraform|tofu|kind|eksctl)
              (\ (-[fkni]|--install|--namespace|--wait|[a-z.][a-z0-9._/-]*)){0,5} \ [a-z.][a-z0-9._/-]*
            | [A-Za-z][\w.-]* (\ [a-z][a-z._/-]*)?
          ) (\ |$)
        # What the shell does itself takes no time. The last words are those of a diff or of Terraform's plan.
        except:
          message: >-
            (?x) ^\+\ (
              echo | printf | export | local | readonly | declare | set | shopt | unset | shift | cd | pushd | popd | source | trap
              | true | false | test | for | case | return | exit | break | continue | read | eval | command | wait
              | resource | data | module | create | \S+\ +=
            ) (\ |$)
    end:
      - {literal: "+ ", regex: '^\+ '}
      - {any_of: ["##[group]Run ", Post job cleanup., "section_end:", "[Pipeline] "], regex: '^(##|Post|section_end|\[Pipeline)'}

  - id: stage:{playbook}
    source: zuul
    again: numbered
    begin:
      - {literal: "RUN START: [", regex: '^[A-Z-]*RUN START: \[\w+ : (?<playbook>[^@\]]+)'}
    end:
      - {literal: "RUN END RESULT_", regex: '^[A-Z-]*RUN END \w+: \[\w+ : (?<playbook>[^@\]]+)'}

  # `##[endgroup]` closes only the echo of a step's inputs.
  - id: stage:{name}
    source: github
    in_turn: true
    again: numbered
    begin:
      - {literal: "##[group]Run ", regex: '^##\[group\](?<name>Run .+)'}
    end:
      - {any_of: [Post job cleanup., Cleaning up orphan processes], regex: ^(Post|Cleaning)}

  - id: stage:{name}
    source: gitlab
    again: numbered
    at: "{time}"
    begin:
      - {literal: "section_start:", regex: 'section_start:(?<time>\d+):(?<name>[\w.-]+)'}
    end:
      - {literal: "section_end:", regex: 'section_end:(?<time>\d+):(?<name>[\w.-]+)'}

totals:
  crds.registered: crd:*
  services.allocated: service:*

headlines:
  - {id: etcd.leader_elected, label: etcd leader elected, column: etcd leader}
  - {id: apiserver.serving, label: apiserver serving, column: apiserver}
  - {id: crds.registered, label: CRDs registered, column: CRDs}
  - {id: services.allocated, label: services allocated, column: services}

symptoms:
  - {name: slow fsync, component: etcd, literal: slow fdatasync, timed: true, stands_out: true}
  - {name: slow fsync, component: etcd, literal: "sync duration of ", timed: true, stands_out: true}
  - {name: slow apply, component: etcd, literal: apply request took too long, timed: true}
  - {name: slow apply, component: etcd, literal: " took too long (", timed: true}
  - {name: slow read, component: etcd, literal: ReadIndex response took too long}
  - {name: late heartbeat, component: etcd, literal: send out heartbeat on time}
  - {name: election, component: etcd, literal: is starting a new election}
  - {name: lost leader, component: etcd, literal: " lost leader ", stands_out: true}
  - {name: failed publish, component: etcd, literal: failed to publish local member}
  - {name: failed publish, component: etcd, literal: "publish error: "}
  - {name: slow request, component: kube-apiserver, literal: "(total time: ", timed: true, shared: true}
  - {name: failed webhook call, component: kube-apiserver, literal: "Failed calling webhook, "}

policy:
  control_plane:
    - deploy.started
    - containerd.ready
    - kubelet.started
    - etcd.*
    - apiserver.*
    - controller_manager.leading
    - scheduler.leading
    - node.registered
    - service:default/kubernetes
  waits:
    etcd.leader_elected: [etcd.started]
    etcd.serving: [etcd.leader_elected]
    apiserver.serving: [apiserver.started, etcd.serving]
    controller_manager.leading: [apiserver.serving]
    scheduler.leading: [apiserver.serving]
    node.registered: [kubelet.started, apiserver.serving]
  random_waits:
    # One member waits for 1 to 10 ticks of a tenth of the timeout. Several wait for up to two
    # timeouts, and as long again after a split vote.
    etcd.leader_elected: {up_to: 1s, setting: election-timeout, with_several_nodes: 4}
    # A lease is tried again every 2 to 4.4 s, and is refused until the roles exist, 2 s or so after serving.
    controller_manager.leading: {up_to: 7s}
    # The scheduler first fills its informers, which back off from 0.8 s, doubling, with as much again of jitter.
    # Started 3 s before etcd, it led 6 to 14 s after the apiserver served.
    scheduler.leading: {up_to: 15s}
    # The kubelet backs off for up to 7 s, and looks at its runtime every 5 s.
    node.registered: {up_to: 7s}
    node.ready: {up_to: 5s}
  # The kubelet logs this only in its first two minutes.
  # A script may poll any number of times.
  optional: [node.ready, "command:*#*", command:sleep]
