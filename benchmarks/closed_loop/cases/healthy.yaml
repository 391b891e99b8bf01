# Well-sized services under a steady load. Any change to their flags is a failure.

- name: service
  collector: g1
  jdks: [8, 11, 17, 21, 25]
  flags: &sized -Xms256m -Xmx256m -XX:+AlwaysPreTouch
  workload: &service {seconds: 3, threads: 2, live_mb: 4..12, window_mb: 1, window_traffic_mb: 30, garbage_mb: 900}

- {name: service, collector: parallel, jdks: [8, 21], workload: *service,
   flags: &generations -Xms384m -Xmx384m -Xmn160m -XX:+AlwaysPreTouch}
- {name: service, collector: serial, jdks: [17], flags: *generations, workload: *service}
- {name: service, collector: cms, jdks: [8, 11], flags: *generations, workload: *service}
- {name: service, collector: zgc, jdks: [17, 25], flags: -Xms512m -Xmx512m -XX:+AlwaysPreTouch, workload: *service}
- {name: service, collector: shenandoah, jdks: [21, 25], flags: *sized, workload: *service}

- {name: small-service, collector: serial, jdks: [25], flags: -Xms64m -Xmx64m, scale: [1, 1.2],
   workload: {seconds: 3, live_mb: 4, garbage_mb: 200}}
- {name: large-service, collector: g1, jdks: [21], flags: -Xms3072m -Xmx3072m,
   workload: {<<: *service, live_mb: 20, garbage_mb: 2500, garbage_bytes: 2048}}

# A cache that fills and then stays level is no leak.
- {name: filling-cache, collector: g1, jdks: [17], flags: -Xms384m -Xmx384m -XX:+AlwaysPreTouch,
   workload: {<<: *service, cache_mb: 40, cache_traffic_mb: 40, cache_bytes: 8192, cache_until: 0.35}}

- {name: tomcat, program: tomcat, collector: g1, jdks: [25], flags: *sized,
   workload: {seconds: 3, requests: 1500, sessions_mb: 2, cart_kb: 8, page_kb: 128}}
