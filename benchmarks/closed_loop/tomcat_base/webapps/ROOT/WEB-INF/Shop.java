import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Replaces the visitor's cart, which lives in the session, renders a page in memory and sends its first row. */
public final class Shop extends HttpServlet {
    private static final String ROW = "<tr><td>item</td></tr>".repeat(47).substring(0, 1024);

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int cartKb = Integer.parseInt(request.getParameter("cart_kb"));
        request.getSession().setAttribute("cart", new byte[cartKb][1000]);
        String page = ROW.repeat(Integer.parseInt(request.getParameter("page_kb")));
        response.getOutputStream().write(page.getBytes(StandardCharsets.UTF_8), 0, ROW.length());
    }
}
