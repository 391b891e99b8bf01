/** Replaces one long linked list, which only a single GC worker at a time can follow. */
final class LongList implements Runnable {
    private final int length;
    private Node head;

    LongList(int length) {
        this.length = length;
    }

    @Override
    public void run() {
        head = null;
        for (int i = 0; i < length; i++) {
            head = new Node(head);
        }
    }

    private static final class Node {
        final Node next;

        Node(Node next) {
            this.next = next;
        }
    }
}
