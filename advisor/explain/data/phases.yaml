# Phases inside a pause, under the parser's name where it has one. `says` is what the phase does.

Pre Evacuate Collection Set: choosing the regions and getting ready
Merge Heap Roots:
  says: gathering the places that may point into the collected regions
  about: It grows with the number of references that the application writes into old objects.
Evacuate Collection Set:
  says: finding and copying live objects
  about: It normally takes most of the pause. The rows below it, if logged, are its parts.
Post Evacuate Collection Set: processing references and freeing the emptied regions
Other: the work outside the main phases
Ext Root Scanning:
  says: scanning thread stacks and the JVM's own references
  about: It grows with the number of threads, the depth of their stacks and the number of classes.
Code Root Scanning: scanning references held by compiled code
Update RS:
  says: working off the backlog of changed references
  about: Each write of a reference can dirty a card. Background threads record most in the remembered sets, and the pause does the rest.
Scan RS:
  says: finding references from elsewhere into the collected regions
  about: The remembered sets say where to look, so that the whole old generation need not be scanned.
Object Copy:
  says: moving live objects
  about: It is normally the largest phase, and grows with how much survives.
Termination:
  says: workers idling or taking work from one another
  about: A large share means that the work could not be split evenly, as with one long linked list, or that workers lacked CPUs.
GC Worker Start: when the workers began
GC Worker End: when the workers finished
GC Worker Other: the workers' time outside the named phases
GC Worker Total: all of a worker's time in this pause
SATB Filtering: pruning the marking cycle's record of overwritten references
Code Root Fixup: pointing compiled code at the moved objects
Code Root Migration: moving the records of compiled code to the new regions
Code Root Purge: &purge dropping unused records of compiled code
Code Roots Purge: *purge
Purge Code Roots: *purge
Clear Card Table: resetting the table of changed references
Choose CSet: &choose choosing the regions to collect
Choose Collection Set: *choose
Reference Processing:
  says: handling soft, weak, final and phantom references
  about: These are the references that this collection found. Many finalizers or weak caches make it slow.
Ref Enq: &enqueue handing cleared references to their queues
Reference Enqueuing: *enqueue
Weak Processing: clearing the JVM's own weak references
Redirty Cards: &redirty noting the references that the copying changed
Redirty Logged Cards: *redirty
Humongous Register: &register choosing humongous objects that may be dead
Region Register: *register
Humongous Reclaim: &reclaim freeing dead humongous objects
Eagerly Reclaim Humongous Objects: *reclaim
Free Collection Set: releasing the emptied regions
Evacuation Failure: repairing the regions whose objects could not be copied
String Dedup Fixup: updating the tables of string deduplication
Prepare TLABs: &retire closing the threads' allocation buffers
Retire TLABs: *retire
Resize TLABs: sizing the threads' next allocation buffers
Expand Heap After Collection: &expand growing the heap
Resize Heap After Collection: *expand
Rebuild Free List: listing the free regions
Remembered Sets: merging the remembered sets of the collected regions
Prepare Heap Roots: &prepare getting ready to gather references into the collected regions
Prepare Merge Heap Roots: *prepare
Thread Roots: scanning thread stacks
CLDG Roots: scanning the references of class loaders
Root Region Scan Waiting: waiting for the marking cycle to scan the survivors
String Deduplication: going through the table of deduplicated strings
Finalize Marking: marking what concurrent marking left over
Rescan:
  says: scanning the young generation and the objects that changed during marking
  about: It grows with how full eden is. A young collection just before the remark shortens it.
Class Unloading: dropping classes that nothing uses
Scrub Symbol Table: dropping unused names of classes and methods
Scrub String Table: dropping unused interned strings
Mark: finding every live object
Sweep: listing the gaps between live objects as free
Prepare Compaction: working out where each live object will go
Adjust Pointers: pointing references at the new places
Compact: sliding the live objects together
Post Compact: &reset resetting the collector's tables
Reset Metadata: *reset
Pre Compact: getting the heap ready for compaction
Scavenge: copying live young objects
