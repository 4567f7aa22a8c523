# Releasing a package or an image, and acting on a code host.
- rule: [npm publish, npm unpublish, npm deprecate, pnpm publish, yarn publish, bun publish,
         lerna publish, twine upload, poetry publish, uv publish, hatch publish, flit publish,
         cargo publish, cargo yank, gem push, gem yank, mvn deploy, mvn release:perform,
         gradle publish, dotnet nuget push, docker push, docker build --push, goreleaser release,
         gh release, gh pr create, gh pr merge]
  reason: It publishes something outside the run.
  matches: [./mvnw -B clean deploy, docker image push shop, python -m twine upload dist/a.whl]
  does_not_match: [npm pack, mvn install, gradle publishToMavenLocal]
