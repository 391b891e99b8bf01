/** Books payments on accounts in a persistent map, so that each update replaces old nodes at random. */
class Clojure extends Driver {
    private static final String PROGRAM = """
        (fn [payments accounts]
          (let [book (fn [ledger n]
                       (update ledger (mod (* n 7919) accounts)
                               (fn [account] {:cents (+ (:cents account 0) (mod n 100)) :last (str "payment " n)})))]
            (reduce + (map :cents (vals (reduce book {} (range payments)))))))""";

    void work() {
        long total = 0;
        for (int n = 0; n < argument("payments"); n++) total += n % 100;
        var program = (clojure.lang.IFn) clojure.java.api.Clojure.var("clojure.core", "load-string").invoke(PROGRAM);
        check(total, (Long) program.invoke((long) argument("payments"), (long) argument("accounts")));
    }
}
