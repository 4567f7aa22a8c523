package dev.cordon.platform.door;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalsTest {
  @Test
  void aTopicHasOnlyItsDoorsRole() {
    Principals principals =
        read(
            "{principals: {ann: {roles: [producer, reviewer], groups: web}, x: {roles: auditor}}}");

    assertThat(principals.identity("cordon.tasks.ann"))
        .contains(new Caller("ann", Set.of(Role.submitter), List.of("web"), Optional.empty()));
    assertThat(principals.identity("cordon.approval-decisions.ann").orElseThrow().roles())
        .containsExactly(Role.reviewer);
    assertThat(principals.identity("cordon.tasks").orElseThrow().isTopic()).isTrue();
    assertThat(principals.identity("cordon.tasks.x")).isEmpty();
    assertThat(principals.identity("cordon.task-status")).isEmpty();
  }

  @Test
  void aSharedWriterHasNoTopicOfItsOwn() {
    Principals principals = read("{principals: {bridge: {roles: producer, shared: true}}}");

    assertThat(principals.topics(Door.tasks)).containsOnlyKeys("cordon.tasks");
    assertThat(Grants.of(principals))
        .filteredOn(grant -> grant.login().equals("bridge"))
        .containsExactlyInAnyOrder(
            new Grant("bridge", Grant.Right.write, "cordon.tasks"),
            new Grant("bridge", Grant.Right.read, "cordon.task-status"),
            new Grant("bridge", Grant.Right.useGroups, "cordon-client-bridge-"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {principals: {a: {roles: admin}}}                             | cannot be 'admin'
          {principals: {a: {groups: web}}}                              | needs 'roles'
          {principals: {admin: {roles: reviewer}}}                      | Cordon's own
          {principals: {a: {roles: reviewer, name: agent.x}}}           | Cordon's own
          {principals: {cordon-review: {roles: auditor}}}               | cannot name a principal
          {principals: {a.b: {roles: producer}}}                        | cannot name a principal
          {principals: {a: {roles: reviewer, groups: Web}}}             | cannot be a group
          {principals: {a: {roles: reviewer, shared: true, name: b}}}   | has their identity
          {principals: {a: {roles: [producer, reviewer], shared: true}}, decisions: {name: b}} | its own tasks
          {decisions: {groups: web}}                                    | has no 'name'
          {nodes: ['a b']}                                              | cannot name a node
          {nodes: a, logins: {cordon-node-a: cordon-review}}            | another's login
          {nodes: a, logins: {cordon-node-b: x}}                        | is no service
          {logins: {cordon-review: 'User:*'}}                           | one Kafka user
          {keep: cordon-gateway}                                        | rights from Cordon
          {rate: 0}                                                     | bytes a second
          """)
  void whatIsUnclearOrLendsAnIdentityIsRefused(String section, String message) {
    assertThatThrownBy(() -> read(section))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"1,", "2,", "3,2", "5,3"})
  void aMajorityOfThreeOrMoreReplicasMustHaveARecord(int replicas, String inSync) {
    for (TopicPlan topic : TopicPlan.all(read("{nodes: a}"), 4)) {
      assertThat(topic.requiredWith(replicas).get("min.insync.replicas")).isEqualTo(inSync);
      assertThat(topic.requiredWith(replicas))
          .containsEntry("unclean.leader.election.enable", "false");
    }
  }

  private static Principals read(String section) {
    return Principals.read(Document.parse("config.yaml", section));
  }
}
