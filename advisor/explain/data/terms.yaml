# Terms of the trade. One is defined when a word in the explanation starts with it.

live: Still reachable by the application. Everything else is garbage.
root: A reference from outside the heap, such as a thread's stack. Tracing live objects starts there.
eden: The part of the young generation in which new objects are made.
survivor: A young object that outlived a collection, or the space that holds such objects.
old generation: Where objects go once they have survived for long enough. It is collected less often.
promote: To move an object from the young generation to the old.
region: One of the equal pieces that the heap is divided into.
humongous: Too large for an ordinary place in a region, and so given whole regions.
card: A small piece of the heap, flagged as dirty when a reference in it changes.
remembered set: A record of where references into a part of the heap come from.
concurrent: Running while the application runs.
