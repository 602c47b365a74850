packages:
  - packages/*
  - apps/*
  - bench
  - checks

onlyBuiltDependencies:
  - esbuild
