package dev.cordon.review.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.review.rest.Signatures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
  private static final byte[] BODY = "{}".getBytes(UTF_8);

  @Test
  void gitLabsSignatureGoesStaleAndItsKeyIsNoToken(@TempDir Path folder) throws IOException {
    SecretFile key =
        new SecretFile(Files.writeString(folder.resolve("key"), "whsec_a2V5"), 1, "'secret_file'");
    String signatures = "v1,old " + Signatures.standard(key, "a", "1000", BODY);
    Map<String, String> signed =
        Map.of("webhook-id", "a", "webhook-timestamp", "1000", "webhook-signature", signatures);
    assertThat(gitLabTakes(key, signed, 1300)).isTrue();
    assertThat(gitLabTakes(key, signed, 1301)).isFalse();
    assertThat(gitLabTakes(key, Map.of("X-Gitlab-Token", "whsec_a2V5"), 1000)).isFalse();
  }

  @Test
  void gitLabsOlderSecretTokenIsCompared(@TempDir Path folder) throws IOException {
    SecretFile token =
        new SecretFile(Files.writeString(folder.resolve("token"), "plain\n"), 1, "'secret_file'");
    assertThat(gitLabTakes(token, Map.of("X-Gitlab-Token", "plain"), 0)).isTrue();
    assertThat(gitLabTakes(token, Map.of(), 0)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          gitlab | 'object_kind':'issue','object_attributes':{'action':'open','iid':1},'labels':[{'title':'agent'}] | labels=[agent]
          gitlab | 'object_kind':'issue','object_attributes':{'action':'update','iid':1},'labels':[{'title':'agent'}] | no label was added
          gitlab | 'object_kind':'issue','object_attributes':{'action':'open','confidential':true} | confidential
          gitlab | 'object_kind':'note','object_attributes':{'action':'update'} | asks for nothing
          gitlab | 'object_kind':'note','object_attributes':{'noteable_type':'Commit'} | on no issue
          gitlab | 'object_kind':'note','merge_request':{'iid':2},'object_attributes':{'noteable_type':'MergeRequest','position':{'new_path':'a','new_line':3}} | line=a:3
          jira   | 'webhookEvent':'jira:issue_created','issue':{'key':'A-1','fields':{'labels':['agent']}} | labels=[agent]
          jira   | 'webhookEvent':'jira:issue_updated','issue_event_type_name':'issue_commented','issue':{'key':'A-1'},'comment':{'author':{'name':'dev'}} | login=dev
          jira   | 'webhookEvent':'comment_created','issue':{'key':'A-1'},'comment':{'visibility':{}} | restricted
          jira   | 'webhookEvent':'comment_created','issue':{'key':'../A-1'} | names no issue
          github | 'action':'created','issue':{'number':1},'sender':{'login':'ci','type':'Bot'} | a bot's
          github | 'action':'created','issue':[],'comment':7,'repository':null | names no project
          """)
  void readsWhatAPayloadSays(Dialect dialect, String fields, String expected) {
    String json =
        "{'user':{'username':'dev','name':'dev'},'project':{'path_with_namespace':'a/b'},"
            + fields
            + "}";
    assertThat(dialect.read(header -> "issue_comment", json.replace('\'', '"').getBytes(UTF_8)))
        .get()
        .asString()
        .contains(expected);
  }

  private static boolean gitLabTakes(SecretFile secret, Map<String, String> headers, long now) {
    return Dialect.gitlab.isAuthentic(
        secret, name -> headers.getOrDefault(name, ""), BODY, Instant.ofEpochSecond(now));
  }
}
