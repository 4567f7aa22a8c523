# For the gateway, policy, evidence and review services, and for `cordon kafka-setup`.
# A file that it names, such as a forge's token, goes in the folder of the service that needs it.
version: 1

kafka:
  # `cordon deploy add-node` adds to this line.
  nodes: []

repositories:
  # A task can name a repository only on these hosts, such as [git.example.com].
  hosts: []
