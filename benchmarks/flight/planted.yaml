# One recording for each JDK of each case. `guilty` is the method at fault, and `asks` the question that the
# finding must put to the code. JDK 8 and 11 have no event for System.gc().
tuning:
  - {program: Shop, fault: leak, guilty: Shop.remember, asks: leak, jdks: [8, 21], settings: profile, flags: -XX:+UseG1GC -Xms112m -Xmx112m}
  - {program: Shop, fault: leak, guilty: Shop.remember, asks: leak, jdks: [11, 25], settings: profile, flags: -XX:+UseParallelGC -Xms96m -Xmx96m -Xmn12m}
  - {program: Shop, fault: leak, guilty: Shop.remember, asks: leak, jdks: [17], settings: default, flags: -XX:+UseG1GC -Xms112m -Xmx112m}
  - {program: Shop, fault: humongous, guilty: Shop.export, asks: humongous, jdks: [11, 17, 21, 25], settings: profile, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Shop, fault: humongous, guilty: Shop.export, asks: humongous, jdks: [17, 21, 25], settings: default, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Shop, fault: gc, guilty: Shop.tidy, asks: explicit-gc, jdks: [17], settings: default, flags: -XX:+UseSerialGC -Xms256m -Xmx256m}
  - {program: Shop, fault: spike, guilty: Shop.reprice, asks: allocation, jdks: [8, 21], settings: profile, flags: -XX:+UseG1GC -Xms96m -Xmx96m}
reported:
  - {program: Gateway, fault: cacheResponse, asks: leak, jdks: [11, 17, 21, 25], settings: profile, flags: -XX:+UseG1GC -Xms112m -Xmx112m}
  - {program: Gateway, fault: subscribe, asks: leak, jdks: [8, 17, 21], settings: profile, flags: -XX:+UseParallelGC -Xms96m -Xmx96m -Xmn12m}
  - {program: Gateway, fault: subscribe, asks: leak, jdks: [17, 25], settings: default, flags: -XX:+UseG1GC -Xms112m -Xmx112m}
  - {program: Gateway, fault: buildReport, asks: humongous, jdks: [8, 11, 17, 21], settings: profile, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Gateway, fault: scoreMatrix, asks: humongous, jdks: [8, 25], settings: profile, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Gateway, fault: scoreMatrix, asks: humongous, jdks: [17, 21], settings: default, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Gateway, fault: buildReport, asks: humongous, jdks: [25], settings: default, flags: -XX:+UseG1GC -Xms72m -Xmx72m}
  - {program: Gateway, fault: closeBatch, asks: explicit-gc, jdks: [17, 21, 25], settings: default, flags: -XX:+UseG1GC -Xms256m -Xmx256m}
  - {program: Gateway, fault: mapFile, asks: explicit-gc, jdks: [17, 25], settings: default, flags: -XX:+UseParallelGC -Xms600m -Xmx600m -Xmn500m -XX:MaxDirectMemorySize=16m}
  - {program: Gateway, fault: loadRows, asks: allocation, jdks: [11, 17, 25], settings: profile, flags: -XX:+UseG1GC -Xms96m -Xmx96m}
  - {program: Gateway, fault: loadRows, asks: allocation, jdks: [21], settings: default, flags: -XX:+UseG1GC -Xms96m -Xmx96m}
  - {program: h2, fault: closeBatch, asks: explicit-gc, jdks: [21], settings: default, flags: -XX:+UseG1GC -Xms400m -Xmx400m}
  - {program: h2, fault: scoreMatrix, asks: humongous, jdks: [21], settings: profile, flags: -XX:+UseG1GC -Xms200m -Xmx200m}
  - {program: rhino, fault: cacheResponse, asks: leak, jdks: [21], settings: profile, flags: -XX:+UseG1GC -Xms208m -Xmx208m}
  - {program: rhino, fault: buildReport, asks: humongous, jdks: [21], settings: default, flags: -XX:+UseG1GC -Xms128m -Xmx128m}
  - {program: javac, fault: subscribe, asks: leak, jdks: [21], settings: profile, flags: -XX:+UseG1GC -Xms192m -Xmx192m}
  - {program: javac, fault: scoreMatrix, asks: humongous, jdks: [21], settings: profile, flags: -XX:+UseG1GC -Xms80m -Xmx80m}
