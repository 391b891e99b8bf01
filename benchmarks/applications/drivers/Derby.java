import java.sql.*;

/** Appends to a table in memory all through the run, with a look-up after each row. */
class Derby extends Driver {
    void work() throws Exception {
        Class.forName("org.apache.derby.jdbc.EmbeddedDriver");
        Connection database = DriverManager.getConnection("jdbc:derby:memory:orders;create=true");
        database.setAutoCommit(false);
        database.createStatement().execute("create table orders (id int primary key, cents int, note varchar(300))");
        PreparedStatement insert = database.prepareStatement("insert into orders values (?, ?, ?)");
        PreparedStatement find = database.prepareStatement("select cents, note from orders where id = ?");
        for (int id = 0; id < argument("rows"); id++) {
            insert.setInt(1, id);
            insert.setInt(2, id % 977);
            insert.setString(3, ("note " + id).repeat(20));
            insert.execute();
            int wanted = random.nextInt(id + 1);
            find.setInt(1, wanted);
            try (ResultSet row = find.executeQuery()) {
                row.next();
                check(wanted % 977, row.getInt(1));
            }
            if (id % 100 == 0) database.commit();
        }
    }
}
