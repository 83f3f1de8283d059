# docs/pipeline.md explains this workflow, and the set-up that it needs.
name: platform

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  CHECKPOINT_DISABLE: "1"

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # This keeps merges in their order on the way to the deploy.
    concurrency:
      group: check-${{ github.ref }}
      cancel-in-progress: ${{ github.event_name == 'pull_request' }}
    outputs:
      stacks: ${{ steps.stacks.outputs.names }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npm run typecheck
      # This marks each finding on its line in the pull request.
      - run: npm run check
      - run: npm run synth
      - id: stacks
        run: node -p '"names=" + JSON.stringify(Object.keys(require("./cdktf.out/manifest.json").stacks))' >> "$GITHUB_OUTPUT"

  # This needs no credentials, so a fork's pull request gets it too. The changes are in the job's summary.
  rehearse:
    if: github.event_name == 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false, fetch-depth: 2 }
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/cache@v4
        with:
          path: ~/.cache/cdktf-gke-platform
          key: sandbox-${{ hashFiles('vendor/*') }}
      - run: npm ci
      # HEAD is the pull request merged into its base, and HEAD^ is that base.
      - run: |
          if git cat-file -e HEAD^:./cdktf.json 2>/dev/null; then
            npm run sandbox -- --fetch-charts --from HEAD^
          else
            npm run sandbox -- --fetch-charts
          fi

  plan:
    if: >-
      github.event_name == 'pull_request' &&
      github.event.pull_request.head.repo.full_name == github.repository &&
      github.actor != 'dependabot[bot]'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions: { contents: read, id-token: write }
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(needs.check.outputs.stacks) }}
    env:
      STACK: ${{ matrix.stack }}
      # The account that plans may not write a lock into the bucket.
      TF_CLI_ARGS_plan: -lock=false
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - uses: hashicorp/setup-terraform@v3
        with: { terraform_version: TERRAFORM_VERSION, terraform_wrapper: false }
      - run: npm ci
      - uses: google-github-actions/auth@v3
        with:
          workload_identity_provider: ${{ vars.IDENTITY_PROVIDER }}
          service_account: ${{ vars.PLAN_ACCOUNT }}
      - run: npm run preflight -- --stack "$STACK" --skip-permissions
      - run: npm run plan -- "$STACK"

  deploy:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions: { contents: read, id-token: write }
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(needs.check.outputs.stacks) }}
    environment: ${{ matrix.stack }}
    concurrency:
      group: deploy-${{ matrix.stack }}
      cancel-in-progress: false
    env:
      STACK: ${{ matrix.stack }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - uses: hashicorp/setup-terraform@v3
        with: { terraform_version: TERRAFORM_VERSION, terraform_wrapper: false }
      - run: npm ci
      - run: npm run synth
      - name: Make sure that the state outlives this runner
        run: |
          node -e '
            const { terraform } = require("./cdktf.out/stacks/" + process.env.STACK + "/cdk.tf.json");
            if (terraform.backend?.local) {
              console.error("This stack keeps its state in a file, which would be lost. Write state.bucket in its config.");
              process.exit(1);
            }'
      - uses: google-github-actions/auth@v3
        with:
          workload_identity_provider: ${{ vars.IDENTITY_PROVIDER }}
          service_account: ${{ vars.DEPLOY_ACCOUNT }}
      - run: npm run preflight -- --stack "$STACK"
      - run: npm run deploy -- "$STACK" --auto-approve --skip-synth
