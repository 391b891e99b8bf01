# Concurrent phases, in lower case. `collector name` comes before `name`.

mark: &mark
  says: it follows references to find the live objects
  about: It takes CPU time from the application but does not stop it. Its length grows with the number of live objects.
marking: *mark
mark from roots: *mark
mark continue: it marks what turned up when marking tried to end
mark free: it releases the memory that marking used
cms mark:
  says: it follows references to find the live old objects
  about: &two-times On JDK 8 the first of the two times is how long the phase worked, and the second is time on the clock. Neither is a pause.
cms preclean:
  says: it revisits objects that changed during marking, to shorten the remark
  about: *two-times
abortable preclean:
  says: it goes on precleaning while it waits for a good moment to remark
  about: It waits for a young collection and a half-full eden, by default for up to 5 s. Several seconds here are normal.
sweep:
  says: it frees the dead old objects, without moving the live ones
  about: *two-times
reset: it clears the collector's tables for a new cycle
reset after collect: it clears the marks for the next cycle

mark cycle: this covers the whole of G1's marking, its two short pauses included
undo cycle:
  says: G1 calls marking off, because the pause that started it freed enough humongous objects
  about: This is harmless.
scan root regions: &root-regions
  says: it scans the survivors for references into the old generation
  about: It must end before the next young collection can start.
root region scan: *root-regions
clear claimed marks: it resets the marks on class loaders
preclean: it sorts out discovered references early, to shorten the remark
rebuild remembered sets: it records what points into the old regions chosen for mixed collections
rebuild remembered sets and scrub regions: it records what points into the old regions chosen for mixed collections, and fills in dead objects
cleanup for next mark: it clears the marks for the next cycle
create live data: it works out how much of each region is live
complete cleanup: &cleanup it makes the regions that hold nothing live free again
cleanup: *cleanup

process non strong references: &references it handles soft, weak, final and phantom references
process non strong: *references
weak references: *references
precleaning: *references
reset relocation set: it forgets the last cycle's record of moved objects
destroy detached pages: it releases pages that are no longer used
select relocation set: it chooses the pages with the most garbage to empty
prepare relocation set: it sets up the record of where objects move
relocate: it moves live objects out of the chosen pages, which frees them
remap roots: it points the roots and young objects at objects that have moved

marking roots: &roots it marks what the threads and the JVM point to
mark roots: *roots
remembered set scanning: it finds references from old objects to young ones
thread roots: it points thread stacks at the copies of objects
weak roots: it clears the JVM's own references to dead objects
strong roots: it points the JVM's own references at the copies of objects
class unloading: it drops classes that nothing uses
evacuation: it copies live objects out of the chosen regions
init update refs: it gets ready to update references
update references: it points references throughout the heap at the copies
update thread roots: it points thread stacks at the copies of objects
final roots: it ends the cycle without a pass over the heap to update references
uncommit: it gives unused memory back to the operating system
