# Kinds of pause and cycle. `says` names one; `collector kind` comes before `kind`.

young:
  says: A young collection
  about: >-
    New objects are made in eden, and most die soon. This pause copies the few that are still live to a
    survivor space, or promotes them to the old generation, and then reuses all of eden. Its length follows
    how much survives, not how much is garbage.
serial young:
  says: A young collection
  about: >-
    One thread copies the objects that are still live out of eden, to a survivor space or to the old
    generation, and eden is then reused. The log calls the young generation DefNew and the old one Tenured.
cms young:
  says: A young collection
  about: >-
    ParNew copies the objects that are still live out of eden with several threads, to a survivor space or
    into free gaps of the old generation. It can run in the middle of a CMS cycle. Its length follows how
    much survives, not how much is garbage.
g1 young:
  says: A young collection
  about: >-
    G1 divides the heap into equal regions. This pause copies the live objects out of every eden and
    survivor region, into new survivor regions or old ones, and frees the regions that it emptied. G1 then
    sizes the next eden so that the next pause should meet its goal.
openj9 young:
  says: A nursery collection
  about: >-
    OpenJ9 copies the objects that are still live out of the space where new ones are made. Under the
    gencon policy this is a scavenge, and objects that have survived often enough move to the tenure space.
young starting marking:
  says: A young collection that starts marking
  about: >-
    It is an ordinary young collection that also marks the roots for a marking cycle, which goes on beside
    the application. G1 does this when old and humongous regions pass its threshold (IHOP), or when
    something asks for a cycle.
young preparing mixed:
  says: The last young collection before mixed ones
  about: >-
    It is an ordinary young collection, which copies the live objects out of eden and the survivor regions.
    Marking has just ended, and the pauses after this one can start to empty old regions too.
mixed:
  says: A mixed collection
  about: >-
    It collects the young generation and, with it, some of the old regions in which marking found the most
    garbage. A series of these is how G1 normally frees old space without a Full GC.
full:
  says: A Full GC
  about: >-
    The application is stopped while the whole heap is marked and the live objects are slid together. With
    Serial and Parallel it is the only way that the old generation is ever freed. What is left afterwards
    is the best measure of the live set.
g1 full:
  says: A Full GC
  about: >-
    The application is stopped while the whole heap is marked and compacted. It is G1's last resort, unless
    something asked for it, and has a single thread before JDK 10. What is left afterwards is the best
    measure of the live set.
cms full:
  says: A Full GC
  about: >-
    One thread marks the whole heap and compacts the old generation while the application is stopped. It
    is what CMS exists to avoid, and the only time that it compacts. What is left afterwards is the best
    measure of the live set.
shenandoah full:
  says: A Full GC
  about: The application is stopped while the whole heap is marked and compacted. It is Shenandoah's last resort, unless something asked for it.
openj9 full:
  says: A global collection
  about: OpenJ9 marks and sweeps the whole heap, and compacts it if need be. A concurrent cycle ends in one of these by design.
initial mark:
  says: The initial mark of a CMS cycle
  about: >-
    The first of the cycle's two pauses. It marks the old objects that the roots and the young generation
    point to, so it takes longer when eden is full. It frees nothing.
cms remark:
  says: The remark of a CMS cycle
  about: >-
    The second of the cycle's two pauses. It scans the young generation and the objects that changed during
    marking, processes references and may unload classes. The sweep that follows frees the old garbage.
remark:
  says: The remark of a marking cycle
  about: >-
    It finishes marking, processes weak references and unloads classes. From JDK 11 on it also frees the
    regions that hold nothing live.
cleanup:
  says: The cleanup of a marking cycle
  about: >-
    It ranks the old regions by their garbage, and so decides whether mixed collections follow. On JDK 8 it
    also frees the regions that hold nothing live.
degenerated:
  says: A degenerated collection
  about: >-
    Shenandoah normally collects beside the application. Here memory ran out first, so it stopped the
    application and finished the cycle in a pause. The word in parentheses is how far the cycle had come.
mark start:
  says: The pause that starts marking
  about: ZGC switches the state of its references so that marking can go on beside the application. It frees nothing.
mark end:
  says: The pause that ends marking
  about: ZGC checks that nothing is left to mark. If something is, marking goes on and this pause is repeated.
relocate start:
  says: The pause that starts relocation
  about: ZGC switches the state of its references so that it can move objects while the application runs.
init mark:
  says: The pause that starts marking
  about: Shenandoah prepares the heap and the application's threads for marking. It frees nothing.
final mark:
  says: The pause that ends marking
  about: Shenandoah finishes marking and chooses the regions to empty.
init update refs:
  says: The pause that starts updating references
  about: Shenandoah makes sure that all copying has ended. It is usually the shortest pause of the cycle.
final update refs:
  says: The pause that ends updating references
  about: Shenandoah finishes pointing references at the moved objects, after which the emptied regions can be reused.
final roots: &short-cut
  says: The pause that ends a cycle early
  about: Shenandoah ends the cycle without a pass over the heap to update references.
final evac: *short-cut
other:
  says: A GC pause
  about: The log does not say enough to tell which kind of pause this is.

g1 cycle:
  says: A G1 marking cycle
  about: >-
    G1 finds out which old objects are live, mostly while the application runs. A young collection starts
    it, normally once old and humongous regions pass a threshold (IHOP);
    root regions are scanned and the heap is marked; two short pauses, remark and cleanup, finish it.
    It frees only regions that are wholly dead. Mixed collections may follow to free the rest.
cms cycle:
  says: A CMS cycle
  about: >-
    CMS frees the old generation mostly while the application runs: initial mark (a pause), mark, preclean,
    abortable preclean, remark (a pause), sweep and reset. It is not a Full GC and moves nothing, so the
    free space is left in gaps.
zgc cycle:
  says: A ZGC cycle
  about: >-
    ZGC marks the live objects and moves them out of sparse pages while the application runs, with very
    short pauses between the steps. A minor cycle covers the young generation, and a major one both. What
    hurts is not its length but a stall, when the heap fills before the cycle ends.
shenandoah cycle:
  says: A Shenandoah cycle
  about: >-
    Shenandoah marks the live objects, copies them out of sparse regions and updates the references to
    them, all while the application runs, with short pauses between the steps. If memory runs short it
    first slows the threads that allocate, and then finishes in a degenerated pause.

safepoints:
  says: A safepoint
  about: The JVM brought every application thread to a halt, did one piece of work, and let them go on.
stalls:
  says: A stall
  about: One thread had to wait for ZGC, while the others could run on.
