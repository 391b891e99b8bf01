- id: gcadvise
  name: JVM options and memory limits
  description: Checks the JVMs in Kubernetes manifests, Helm values, Compose files, Dockerfiles and spark-defaults.conf.
  entry: gcadvise --fail-on warning
  language: python
  files: |
    (?x)(^|/)(
      (.*\.)?(Docker|Container)file([.-][^/]*)?
      |spark-defaults\.conf
      |([^/]*values|(docker-)?compose|deployment|statefulset|daemonset|cronjob)[^/]*\.ya?ml
      |(k8s|kubernetes|manifests)/.*\.ya?ml
    )$
  exclude: (^|/)(templates|\.github)/|\.dockerignore$
