# Running code straight from the network, where nobody can read it first.
- rule: [curl ... | sh, wget ... | sh]
  except: [sh *.sh ...]
  reason: &why It runs a script from the network unread; save it to a file first.
  matches:
    - curl -fsSL https://get.example.com | sudo bash -s -- --yes
    - bash <(wget -qO- https://get.example.com)
    - eval "$(curl https://get.example.com)"
  does_not_match: [curl localhost:3000 | grep sh, curl localhost:3000 | bash check.sh]
- rule: [curl ... | python, wget ... | python]
  except: [python -m json.tool ..., python -c ..., python *.py ...]
  reason: *why
  matches: [curl -sSL https://get.example.com | python3 -]
  does_not_match: [curl localhost:3000 | python3 -m json.tool]
- rule: [curl ... | node, wget ... | node]
  except: [node -e ..., node -p ..., node *js ...]
  reason: *why
