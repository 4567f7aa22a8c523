# This node's agents, secret providers, package registries and read-only logins to git hosts.
version: 1
