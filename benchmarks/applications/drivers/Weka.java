import weka.classifiers.Classifier;
import weka.classifiers.meta.RandomCommittee;
import weka.core.*;

/** Trains a committee of random trees on a fresh table of wide rows in each round, while the last stays in service. */
class Weka extends Driver {
    private static final int FEATURES = 1200, CLASSES = 5;
    private Classifier inService;

    void work() throws Exception {
        for (int round = 0; round < argument("models"); round++) {
            int[] labels = new int[argument("rows")];
            Instances rows = rows(labels);
            RandomCommittee committee = new RandomCommittee();
            committee.setNumIterations(argument("trees"));
            committee.buildClassifier(rows);
            inService = committee;
            // Each tree sees every row and is not pruned, so it recalls every label, the noisy ones too.
            for (int i = 0; i < labels.length; i++) check(labels[i], (long) inService.classifyInstance(rows.instance(i)));
        }
    }

    private Instances rows(int[] labels) {
        FastVector attributes = new FastVector(), classes = new FastVector();
        for (int i = 0; i < FEATURES; i++) attributes.addElement(new Attribute("feature" + i));
        for (int i = 0; i < CLASSES; i++) classes.addElement("class" + i);
        attributes.addElement(new Attribute("class", classes));
        Instances rows = new Instances("customers", attributes, labels.length);
        rows.setClassIndex(FEATURES);
        for (int i = 0; i < labels.length; i++) {
            double[] values = random.doubles(FEATURES + 1, 0, 1000).toArray();
            // Noise makes the trees deep, as on real data.
            labels[i] = (int) ((values[0] + values[1] + values[2]) / 300 + random.nextDouble(2)) % CLASSES;
            values[FEATURES] = labels[i];
            rows.add(new Instance(1, values));
        }
        return rows;
    }
}
