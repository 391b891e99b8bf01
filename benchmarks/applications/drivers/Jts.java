import org.locationtech.jts.geom.*;
import org.locationtech.jts.index.strtree.STRtree;

/** Loads parcels into a spatial index that never changes, and measures how much of each query's square they cover. */
class Jts extends Driver {
    void work() {
        GeometryFactory factory = new GeometryFactory();
        STRtree index = new STRtree();
        int side = argument("side");
        for (int x = 0; x < side; x++) {
            for (int y = 0; y < side; y++) {
                Envelope parcel = new Envelope(x, x + 1, y, y + 1);
                index.insert(parcel, factory.toGeometry(parcel));
            }
        }
        for (int query = 0; query < argument("queries"); query++) {
            double x = random.nextDouble(side - 3), y = random.nextDouble(side - 3), area = 0;
            Geometry square = factory.toGeometry(new Envelope(x, x + 2, y, y + 2));
            for (Object parcel : index.query(square.getEnvelopeInternal())) {
                area += square.intersection((Geometry) parcel).getArea();
            }
            check(4, Math.round(area));
        }
    }
}
