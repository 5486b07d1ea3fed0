import picomatch from "picomatch";

// What the ready-made tasks take for prose, source and tests, by the conventions of the common ecosystems.

export const PROSE = "**/*.{md,markdown,mdx,rst,adoc}";
export const SOURCE = "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,py,go,rs,rb,php,java,kt,cs,swift,ex}";

/** Someone else's files, generated ones, and ones that are wrong on purpose. */
export const NOT_OURS = [
  "**/{node_modules,bower_components,vendor,vendored,_vendor,third_party,third-party,site-packages,.venv,venv,.yarn}/**",
  "**/{dist,_build,_site,coverage,generated,__generated__}/**",
  // Deeper down these are as often a topic, as in docs/build/.
  "{build,out,target}/**",
  "**/{fixture,fixtures,__fixtures__,test-fixtures,testdata,test-data,test_data,__snapshots__}/**",
  "**/*.{min,bundle,generated,gen,pb,g,Designer}.*",
  "**/{*_pb2,*_pb2_grpc,*_generated,*_gen,zz_generated*}.*",
  "{ai-tasks,.changeset}/**",
];

/** Texts that record the past, or whose wording is fixed. */
export const RECORDS = [
  "**/{CHANGELOG,CHANGES,HISTORY,NEWS,RELEASES,RELEASE?NOTES}*",
  "**/{Changelog,ChangeLog,changelog,release?notes}*",
  "**/{History,Changes,changes}.*",
  "**/{LICEN[CS]E,Licen[cs]e,licen[cs]e,COPYING,NOTICE,AUTHORS,CONTRIBUTORS,CODE?OF?CONDUCT,THIRD?PARTY*}{,-*}.*",
  "**/{changelog,changelogs,changelog.d,.changes,newsfragments,release-notes,versioned_docs}/**",
];

/** Pages that describe another time than today's, or a user's project rather than this one. */
export const NOT_ABOUT_TODAY = [
  "**/{adr,adrs,decisions,rfc,rfcs,proposals,blog,_posts,archive,ISSUE_TEMPLATE,test,tests,__tests__}/**",
  "**/{ROADMAP,roadmap,TODO,UPGRADING,UPGRADE*,MIGRATING,MIGRATION,PULL_REQUEST_TEMPLATE,pull_request_template}.*",
];

export const TESTS = [
  "**/{test,tests,Tests,__tests__,spec,*.Tests}/**",
  "**/*.{test,spec}.*",
  "**/*_{test,spec}.*",
  "**/test_*.py",
  "**/tests.{py,rs}",
  "**/*{Test,Tests}.{java,kt,cs,php,swift}",
];

/** What decides which tests run, and how. */
export const TEST_SETUP = [
  "**/{conftest,noxfile}.py",
  "**/*.{config,conf,setup}.*",
  "**/{setup,setupTests,setup-tests,global-setup,globalSetup,spec_helper,rails_helper,test_helper,bootstrap}.*",
  "**/.*",
  "**/__mocks__/**",
];

/** Code that is there to be read or run once, or that serves tests. */
export const SUPPORTING = [
  "**/{examples,bench,benches,benchmarks,migrations,e2e,cypress,testing,testutil,test-utils}/**",
  "**/*.{d,stories,bench,cy,e2e}.*",
  // Tests of types, as tsd, Vitest and TSTyche name them.
  "**/*.{test-d,spec-d,tst}.*",
  "**/{test-d,typetests,__typetests__}/**",
  // Deeper down these are as often a package, as in com/example/demo/.
  "{samples,demo,docs,scripts,db/migrate,.github}/**",
];

export const isProse: (path: string) => boolean = picomatch(PROSE, { dot: true });
export const belongsToTests: (path: string) => boolean = picomatch([...TESTS, ...TEST_SETUP], { dot: true });

/** Negated globs for `include` or `writes`. Unlike a task's `exclude`, they still apply if a target sets its own. */
export function without(...lists: string[][]): string[] {
  return lists.flat().map((glob) => `!${glob}`);
}
