package dev.holdfast.agent.edge;

import java.util.HashMap;
import java.util.Map;

/** The library types that lead out of the program. */
final class KnownTypes {
  /** A package, then its types. Where an object is of several, the earliest is its stub's type. */
  private static final String[] TABLE = {
    "java.sql CallableStatement PreparedStatement Statement Connection ResultSet ResultSetMetaData"
        + " DatabaseMetaData ParameterMetaData Savepoint NClob Clob Blob Array SQLXML",
    "javax.sql DataSource",
    "javax.net.ssl SSLSocket HttpsURLConnection",
    "java.net Socket ServerSocket DatagramSocket HttpURLConnection",
    "java.nio.channels SocketChannel ServerSocketChannel DatagramChannel Selector",
    "java.net.http HttpClient HttpResponse WebSocket",
    "com.sun.net.httpserver HttpExchange HttpServer",
    "javax.naming Context",
    "javaee.servlet.http HttpServletRequest HttpServletResponse HttpSession Part",
    "javaee.servlet ServletRequest ServletResponse ServletContext ServletConfig FilterChain"
        + " RequestDispatcher",
    "javaee.persistence EntityManager EntityManagerFactory EntityTransaction TypedQuery Query",
    "javaee.jms ConnectionFactory Connection Session MessageProducer MessageConsumer JMSContext",
    "javaee.mail Transport",
    "javaee.ws.rs.client Client WebTarget Invocation",
    "org.hibernate Session SessionFactory Transaction",
    "org.apache.ibatis.session SqlSession SqlSessionFactory",
    "org.jooq DSLContext",
    "org.jdbi.v3.core Jdbi Handle",
    "org.springframework.data.repository Repository",
    "org.springframework.jdbc.core JdbcTemplate",
    "org.springframework.jdbc.core.namedparam NamedParameterJdbcTemplate",
    "org.springframework.jdbc.core.simple JdbcClient SimpleJdbcInsert SimpleJdbcCall",
    "org.springframework.jdbc.support.rowset SqlRowSet",
    "org.springframework.transaction PlatformTransactionManager TransactionStatus",
    "org.springframework.transaction.support TransactionTemplate",
    "org.springframework.web.client RestTemplate RestClient",
    "org.springframework.web.reactive.function.client WebClient",
    "org.springframework.web.multipart MultipartFile",
    "org.springframework.web.servlet.mvc.support RedirectAttributes",
    "org.springframework.ui Model",
    "org.springframework.validation BindingResult",
    "org.springframework.context ApplicationContext ApplicationEventPublisher MessageSource",
    "org.springframework.core.env Environment",
    "org.springframework.mail.javamail JavaMailSender",
    "org.springframework.mail MailSender",
    "org.springframework.jms.core JmsTemplate",
    "org.springframework.kafka.core KafkaTemplate",
    "org.springframework.amqp.rabbit.core RabbitTemplate",
    "org.springframework.data.mongodb.core MongoTemplate",
    "org.springframework.data.redis.core StringRedisTemplate RedisTemplate",
    "org.springframework.security.crypto.password PasswordEncoder",
    "org.apache.http.impl.client CloseableHttpClient",
    "org.apache.http.client HttpClient",
    "org.apache.hc.client5.http.impl.classic CloseableHttpClient",
    "okhttp3 OkHttpClient Call",
    "org.apache.kafka.clients.producer KafkaProducer",
    "org.apache.kafka.clients.consumer KafkaConsumer",
    "com.mongodb.client MongoClient MongoDatabase MongoCollection",
    "redis.clients.jedis Jedis JedisPool",
    "io.netty.channel Channel ChannelHandlerContext",
  };

  private static final Map<String, Integer> RANKS = new HashMap<>();

  static {
    for (String row : TABLE) {
      String[] words = row.split(" ");
      for (int i = 1; i < words.length; i++) {
        String name = words[0] + '.' + words[i];
        if (name.startsWith("javaee.")) {
          RANKS.put("javax" + name.substring("javaee".length()), RANKS.size());
          name = "jakarta" + name.substring("javaee".length());
        }
        RANKS.put(name, RANKS.size());
      }
    }
  }

  private KnownTypes() {}

  /** The type's place in the table, or -1. A fluent client's nested interfaces share its place. */
  static int rank(Class<?> type) {
    String name = type.getName();
    int nested = type.isInterface() ? name.indexOf('$') : -1;
    Integer rank = RANKS.get(nested < 0 ? name : name.substring(0, nested));
    return rank == null ? -1 : rank;
  }

  static boolean isClientSocket(Class<?> type) {
    String name = type.getName();
    return name.equals("java.net.Socket")
        || name.equals("javax.net.ssl.SSLSocket")
        || name.equals("java.nio.channels.SocketChannel");
  }
}
