name: platform
on: [push, pull_request]
permissions:
  contents: read
jobs:
  synth:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # Marks each finding on its line in the pull request.
      - run: npm run check
      - run: npm run synth
