import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.*;

/** Finds routes across a grid of streets. A search's state lives until it ends, and their lengths vary widely. */
class JGraphT extends Driver {
    void work() {
        int side = argument("side");
        Graph<Integer, DefaultEdge> streets = new SimpleGraph<>(DefaultEdge.class);
        for (int corner = 0; corner < side * side; corner++) {
            streets.addVertex(corner);
            if (corner % side > 0) streets.addEdge(corner, corner - 1);
            if (corner >= side) streets.addEdge(corner, corner - side);
        }
        for (int route = 0; route < argument("routes"); route++) {
            int from = random.nextInt(side * side), to = random.nextInt(side * side);
            int blocks = Math.abs(from % side - to % side) + Math.abs(from / side - to / side);
            check(blocks, DijkstraShortestPath.findPathBetween(streets, from, to).getLength());
        }
    }
}
