# `minimum_mb` is what `calibrate` prints. `seconds` is the wall time at a comfortable heap on two quiet cores.
# `jars` are patterns within the installed packages. A `seconds` argument paces a server's load.
- name: h2
  driver: H2
  debian: [libh2-java]
  jars: [usr/share/java/h2.jar]
  arguments: {rounds: 2, rows: 100000, note_words: 30}
  minimum_mb: 110
  seconds: 4
  limit_seconds: 16

- name: lucene
  driver: Lucene
  debian: [liblucene8-java]
  jars: [usr/share/java/lucene-core-*.jar]
  arguments: {documents: 24000, batch: 12000, queries: 1000}
  minimum_mb: 42
  seconds: 4
  limit_seconds: 16

- name: javac
  driver: Javac
  arguments: {classes: 220}
  minimum_mb: 36
  seconds: 5
  limit_seconds: 20

- name: saxon
  driver: Saxon
  debian: [libsaxonhe-java]
  jars: [usr/share/java/Saxon-HE.jar]
  arguments: {documents: 2, orders: 120000}
  minimum_mb: 106
  seconds: 4
  limit_seconds: 16

- name: rhino
  driver: Rhino
  debian: [librhino-java]
  jars: [usr/share/java/js.jar]
  arguments: {events: 300000, window: 50000}
  minimum_mb: 60
  seconds: 4
  limit_seconds: 16

- name: spark
  driver: Spark
  pypi: [pyspark==4.0.1]
  jars: [pyspark/jars/*.jar]
  options:
    - --add-opens=java.base/java.nio=ALL-UNNAMED
    - --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
    - --add-opens=java.base/java.util=ALL-UNNAMED
    - --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
  arguments: {rounds: 2, rows: 1200000, passes: 3}
  minimum_mb: 664
  seconds: 10
  limit_seconds: 40

- name: tomcat
  driver: Tomcat
  debian: [libtomcat10-embed-java, libtomcat10-java]
  jars: [usr/share/java/tomcat10-embed-core.jar, usr/share/java/tomcat10-annotations-api.jar]
  arguments: {seconds: 60, requests: 48000, visitors: 4000, items: 80}
  minimum_mb: 280
  seconds: 62
  limit_seconds: 75

- name: jackson
  driver: Jackson
  debian: [libjackson2-annotations-java, libjackson2-core-java, libjackson2-databind-java]
  jars: [usr/share/java/jackson-*.jar]
  arguments: {batches: 30, most_records: 100000}
  minimum_mb: 72
  seconds: 2
  limit_seconds: 9

- name: jsoup
  driver: Jsoup
  debian: [libjsoup-java]
  jars: [usr/share/java/jsoup.jar]
  arguments: {pages: 9000, kept: 300}
  minimum_mb: 32
  seconds: 2
  limit_seconds: 9

- name: clojure
  driver: Clojure
  debian: [libclojure-java, libcore-specs-alpha-clojure, libspec-alpha-clojure]
  jars: [usr/share/java/clojure-*.jar, usr/share/java/core.specs.alpha.jar, usr/share/java/spec.alpha.jar]
  arguments: {payments: 1200000, accounts: 250000}
  minimum_mb: 56
  seconds: 2
  limit_seconds: 9

- name: guava
  driver: Guava
  debian: [libguava-java]
  jars: [usr/share/java/guava.jar]
  arguments: {requests: 2000000, keys: 400000, cache_mb: 120}
  minimum_mb: 136
  seconds: 2
  limit_seconds: 9

- name: commons-math
  driver: CommonsMath
  debian: [libcommons-math3-java]
  jars: [usr/share/java/commons-math3.jar]
  arguments: {size: 1400, steps: 120}
  minimum_mb: 80
  seconds: 2
  limit_seconds: 9

- name: jts
  driver: Jts
  debian: [libjts-java]
  jars: [usr/share/java/jts-core.jar]
  arguments: {side: 400, queries: 12000}
  minimum_mb: 84
  seconds: 2
  limit_seconds: 9

- name: derby
  driver: Derby
  debian: [libderby-java]
  jars: [usr/share/java/derby.jar]
  arguments: {rows: 110000}
  minimum_mb: 52
  seconds: 2
  limit_seconds: 9

- name: jgrapht
  driver: JGraphT
  debian: [libjgrapht-java, libjheaps-java]
  jars: [usr/share/java/jgrapht-core.jar, usr/share/java/jheaps.jar]
  arguments: {side: 330, routes: 50}
  minimum_mb: 92
  seconds: 2
  limit_seconds: 9

- name: pdfbox
  driver: PdfBox
  debian: [libcommons-logging-java, libfontbox2-java, libpdfbox2-java]
  jars: [usr/share/java/commons-logging.jar, usr/share/java/fontbox2.jar, usr/share/java/pdfbox2.jar]
  arguments: {documents: 5, pages: 2500}
  minimum_mb: 32
  seconds: 2
  limit_seconds: 9

- name: compress
  driver: Compress
  debian: [libcommons-compress-java]
  jars: [usr/share/java/commons-compress.jar]
  arguments: {files: 150, archives: 1000, largest_kb: 3000}
  minimum_mb: 110
  seconds: 2
  limit_seconds: 9

- name: activemq
  set_aside: true
  driver: ActiveMq
  debian:
    - libactivemq-java
    - libgeronimo-j2ee-management-1.1-spec-java
    - libgeronimo-jms-1.1-spec-java
    - libhawtbuf-java
    - libjackson2-annotations-java
    - libjackson2-core-java
    - libjackson2-databind-java
    - libslf4j-java
  jars:
    - usr/share/java/activemq-broker.jar
    - usr/share/java/activemq-client.jar
    - usr/share/java/activemq-openwire-legacy.jar
    - usr/share/java/activemq-stomp.jar
    - usr/share/java/geronimo-*.jar
    - usr/share/java/hawtbuf.jar
    - usr/share/java/jackson-*.jar
    - usr/share/java/slf4j-api.jar
    - usr/share/java/slf4j-nop.jar
  arguments: {seconds: 60, messages: 72000, backlog: 9000, largest_bytes: 24000}
  minimum_mb: 126
  seconds: 62
  limit_seconds: 75

- name: poi
  set_aside: true
  driver: Poi
  debian: [libapache-poi-java, libcommons-math3-java]
  jars: [usr/share/java/commons-math3.jar, usr/share/java/poi.jar]
  arguments: {workbooks: 3, rows: 45000}
  minimum_mb: 88
  seconds: 4
  limit_seconds: 16

- name: jgit
  set_aside: true
  driver: JGit
  debian: [libjavaewah-java, libjgit-java, libslf4j-java]
  jars:
    - usr/share/java/javaewah.jar
    - usr/share/java/org.eclipse.jgit.jar
    - usr/share/java/slf4j-api.jar
    - usr/share/java/slf4j-nop.jar
  arguments: {files: 40, largest_kb: 1500, commits: 130, clones: 2}
  minimum_mb: 66
  seconds: 3
  limit_seconds: 12

- name: weka
  set_aside: true
  driver: Weka
  debian: [weka]
  jars: [usr/share/java/weka.jar]
  arguments: {models: 3, rows: 6000, trees: 6}
  minimum_mb: 68
  seconds: 5
  limit_seconds: 20
