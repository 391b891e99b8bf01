import org.jsoup.nodes.Document;

/** Parses pages one after another, as a crawler does, and keeps one in ten for a while. */
class Jsoup extends Driver {
    void work() {
        Document[] kept = new Document[argument("kept")];
        for (int page = 0; page < argument("pages"); page++) {
            int links = 20 + skewed(600);
            StringBuilder html = new StringBuilder("<html><title>Page " + page + "</title><ul>");
            for (int i = 0; i < links; i++) {
                html.append("<li class=item><a href='/p/" + random.nextInt() + "'>Item &amp; <b>" + i + "</b></a>");
            }
            Document document = org.jsoup.Jsoup.parse(html.toString());
            check(links, document.select("li.item > a[href]").size());
            if (page % 10 == 0) kept[page / 10 % kept.length] = document;
        }
    }
}
