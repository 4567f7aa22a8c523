package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.node.ClonedLockfiles;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.avro.LockfileChange;
import dev.cordon.schemas.avro.PackageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackagesTest {
  @TempDir Path folder;

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }

  private LockfileWatch watch() {
    return LockfileWatch.of(folder.resolve("p"), Masker.of(Map.of("hunter22", "KEY")));
  }

  @Test
  void aLockfileChangeIsMaskedAndBoundedAndFollowsNoLink() throws IOException {
    write("p/requirements.txt", "old==1\n");
    write("outside/requirements.txt", "private==1\n");
    LockfileWatch watch = watch();
    assertThat(watch.lookAtRest()).isEmpty();
    write(
        "p/hunter22/go.sum",
        "a.test/hunter22 v1 h1:x\n"
            + IntStream.range(0, 5000)
                .mapToObj("m.test/%d v1 h1:x\n"::formatted)
                .collect(Collectors.joining()));
    Files.delete(folder.resolve("p/requirements.txt"));
    Files.createSymbolicLink(
        folder.resolve("p/requirements.txt"), folder.resolve("outside/requirements.txt"));
    Files.createSymbolicLink(folder.resolve("p/linked"), folder.resolve("outside"));

    List<LockfileChange> changes = watch.lookAtRest();

    assertThat(changes)
        .extracting(LockfileChange::getPath)
        .containsExactly("[masked:KEY]/go.sum", "requirements.txt");
    assertThat(changes.get(0).getAdded())
        .startsWith("a.test/[masked:KEY]@v1")
        .hasSizeLessThan(1000)
        .hasSize(5001 - changes.get(0).getUnlisted());
    assertThat(changes.get(1).getAfter()).isEmpty();
    assertThat(changes.get(1).getRemoved()).containsExactly("old@1");
  }

  @ParameterizedTest
  @CsvSource({
    "npm,left-pad/-/left-pad-1.3.0-rc.1.tgz,npm left-pad 1.3.0-rc.1",
    "npm,@acme/ui/-/ui-2.0.0.tgz,npm @acme/ui 2.0.0",
    "npm,@acme/ui/-/@acme/ui-2.0.0.tgz,npm @acme/ui 2.0.0",
    "npm,left-pad/-/other.tgz,npm left-pad unknown",
    "npm,@acme/ui,",
    "npm,-/npm/v1/security/advisories/bulk,",
    "maven,org/acme/lib/1.2/lib-1.2-tests.jar,maven org.acme:lib 1.2",
    "maven,org/acme/lib/1.2/lib-1.2.jar.sha1,",
    "maven,org/acme/lib/1.2/lib-1.2.pom,",
    "pip,packages/ab/My_Lib-1.0-py3-none-any.whl,pip my-lib 1.0",
    "pip,packages/my-lib-1.0.tar.gz,pip my-lib 1.0",
    "pip,packages/a-1.0-py3-none-any.whl.metadata,",
    "cargo,crates/serde/1.0.1/download,cargo serde 1.0.1",
    "cargo,crates/sha-1/sha-1-0.9.8.crate,cargo sha-1 0.9.8",
    "go,example.com/!acme/mod/@v/v1.2.3.zip,go example.com/acme/mod v1.2.3",
    "apt,pool/main/j/jq/jq_1.6-2_amd64.deb,apt jq 1.6-2"
  })
  void aPathNamesItsPackage(String manager, String path, String key) {
    assertThat(Coordinates.of(manager, path).map(Coordinates::key))
        .isEqualTo(Optional.ofNullable(key));
  }

  @Test
  void lockfilesAreReadOnceBeforeAnyCommandCanChangeThem() throws IOException {
    write(
        "p/package-lock.json",
        "{\"packages\": {\"node_modules/x/node_modules/@s/a\": {\"version\": \"1\"}, \"node_modules/alias\": {\"name\": \"b\", \"version\": \"1\"}}}");
    write(
        "p/web/yarn.lock",
        "\"@s/c@^1\", \"@s/c@^1.0\":\n  version \"1\"\n\n\"d@npm:^1\":\n  version: 1\n\n\"old@npm:e@^1\":\n  version \"1\"\n");
    write("p/pnpm-lock.yaml", "packages:\n  '@s/f@1':\n    resolution: {}\n");
    write("p/Cargo.lock", "[[package]]\nname = \"g_g\"\nversion = \"1\"\n");
    write("p/requirements-dev.txt", "H.h[extra]==1 ; python_version > '3'\nloose>=1\n");
    write("p/go.sum", "i.test/m v1 h1:x\n");
    Path cloned = folder.resolve("cloned");
    Lockfiles.of(watch(), folder.resolve("note"), cloned);
    write("p/requirements.txt", "late==1\n");
    Lockfiles locked = Lockfiles.of(watch(), folder.resolve("note"), cloned);
    assertThat(Files.readAllLines(folder.resolve("note")))
        .containsExactly(
            "cargo g-g 1",
            "go i.test/m v1",
            "npm @s/a 1",
            "npm @s/c 1",
            "npm @s/f 1",
            "npm b 1",
            "npm d 1",
            "npm e 1",
            "pip h-h 1");
    assertThat(locked.name(new Coordinates("pip", "h_h", "1", ""))).isTrue();
    assertThat(locked.name(new Coordinates("pip", "late", "1", ""))).isFalse();

    List<Coordinates> all = watch().entries();
    Files.move(ClonedLockfiles.takeFrom(folder.resolve("p")), cloned);
    assertThat(watch().entries()).as("each format is among a clone's lockfiles").isEmpty();
    assertThat(all).allMatch(locked::name);
  }

  @Test
  void presetsMeanWhatTheNodeIsSetUpToUseAndTakeNoLogin() throws IOException {
    write(
        "home/.npmrc",
        "; registry=https://no.test\nregistry=https://npm.test/all\n@acme:registry = https://acme.test/\n//npm.test/:_authToken=x\n");
    write(
        "home/.m2/settings.xml",
        "<!-- <mirror><mirrorOf>*</mirrorOf><url>https://no.test</url></mirror> --><mirror><mirrorOf>central</mirrorOf>\n<url>https://mvn.test/m2</url></mirror>");
    write(
        "home/.cargo/config.toml",
        "[source.crates-io]\nreplace-with = 'm'\n[source.m]\nregistry = \"sparse+https://crates.test/index/\"\n");
    write("etc/pip.conf", "[global]\nindex-url = https://me:password@pip.test/simple\n");
    write("etc/apt/sources.list.d/a.sources", "URIs: http://apt.test/debian\n");
    Map<String, String> environment =
        Map.of("HOME", folder.resolve("home").toString(), "GOPROXY", "https://go.test,direct");
    assertThat(
            NodeRegistries.read(List.of(), environment, folder.resolve("etc")).stream()
                .map(PackageRegistry::getUrl))
        .containsExactly(
            "https://npm.test/all/",
            "https://acme.test/",
            "https://mvn.test/m2/",
            "https://pip.test/simple/",
            "https://crates.test/index/",
            "https://go.test/",
            "http://apt.test/debian/");
  }

  @Test
  void aLinkIsReplacedWhereverTheStreamIsCut() {
    byte[] bytes = "a http://in/x http://i http://in/".getBytes(UTF_8);
    for (int cut = 0; cut <= bytes.length; cut++) {
      Replacement replacement = new Replacement("http://in/", "out/");
      String head = new String(replacement.apply(Arrays.copyOf(bytes, cut), false), UTF_8);
      assertThat(
              head
                  + new String(
                      replacement.apply(Arrays.copyOfRange(bytes, cut, bytes.length), true), UTF_8))
          .isEqualTo("a out/x http://i out/");
    }
  }
}
