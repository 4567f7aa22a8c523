# Tools that act on clouds, clusters and other machines.
- rule: [aws, gcloud, gsutil, az, doctl, kubectl, oc, heroku, fly, vercel, netlify, railway,
         ansible, ansible-playbook, pulumi, terraform apply, terraform destroy, terraform import,
         terraform state, terragrunt, helm install, helm upgrade, helm uninstall, helm rollback,
         cdk deploy, cdk destroy, sam deploy, serverless deploy, firebase deploy, wrangler deploy,
         npm run deploy, pnpm run deploy, yarn deploy, yarn run deploy, make deploy]
  reason: It acts on infrastructure outside the run.
  matches: [terraform -chdir=infra apply, npx vercel@latest --prod, kubectl -n shop get pods]
  does_not_match: [terraform fmt, helm lint chart]
