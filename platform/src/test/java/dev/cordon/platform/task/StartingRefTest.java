package dev.cordon.platform.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.document.Document;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartingRefTest {
  @ParameterizedTest
  @CsvSource({
    "https://git.example.com/Acme/shop/pull/12, refs/pull/12/head",
    "https://git.example.com/acme/shop/pull/12/files#top, refs/pull/12/head",
    "https://git.example.com/acme/shop/pulls/3, refs/pull/3/head",
    "https://git.example.com/acme/shop/-/merge_requests/4, refs/merge-requests/4/head",
    "https://git.example.com/acme/other/pull/12,",
    "https://git.example.com/acme/shop/issues/12,"
  })
  void findsTheHeadOfAPullRequestToTheTasksOwnRepository(String page, String ref) {
    Task task =
        TaskReader.read(
            Document.parse(
                "task",
                "{repo: 'git@git.example.com:acme/shop.git', commands: ls, source: {url: '"
                    + page
                    + "'}}"));
    assertThat(
            StartingRef.of(
                task, WorkspaceTerms.newBuilder().setRepoRef("pull-request-branch").build()))
        .isEqualTo(Optional.ofNullable(ref));
  }
}
