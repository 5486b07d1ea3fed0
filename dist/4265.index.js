export const id=4265,ids=[4265],modules={34265:((R,f,n)=>{n.r(f),n.d(f,{default:()=>j});var y=n(47545),h=n(59306),w=n(52317),o=n(74301),l=n(28001),b=n(14627),p=n(85360);const x=`You look for behaviour of one source file that no test checks, and add the tests that are missing. The question is never whether a line is run. It is: if someone broke this by mistake, would a test fail, and would a user have minded?

## Method

1. List what the file promises its callers: results, boundaries, refusals, fallbacks, effects.
2. Read its tests. "likelyTests" names the files that are named after it, but tests can be anywhere, this file included (doctests, a tests module). So also grep for its exported names and its error messages.
3. Code is often tested through its callers, by a table of cases or by an end-to-end test, none of which names it. Find who calls it and read their tests before you say that nothing does.
4. Report the gaps in which a bug would cost most, such as money, permissions, lost data and parsing: at most as many as the option "maxGaps" says.

## Findings

Quote the line of this file that holds the untested behaviour, such as the condition or the throw. Always give a quote. The detail gives an input and the result to expect, and says what the nearest test checks instead: "No test gives an expired coupon, which must be refused; test/cart.test.js uses only valid ones."

These are not findings:

- Code with no decision in it: types, constants, re-exports, accessors, plain delegation, wiring, logging.
- A private function whose effect is checked through a public one.
- One more input for a branch that is tested already.
- A guard that no caller can reach, dead or deprecated code, and what a library or the compiler guarantees.
- What could be tested only with a network, a real service, a new dependency or a change to the source.

## Adding tests

- Read the nearest test file first. Use its framework, helpers, naming and layout, and follow the option "conventions" if it is set. Add to the file that tests this unit. If there is none, make one where the project's test command will find it, named as the others are.
- You can only add lines and files. An existing line cannot change, not even an import: add another import line. The source and the tests' settings cannot change either.
- One short test for each finding, named for the behaviour. Go through the public interface, call the real code, and assert the exact result or error. The test must fail if the quoted line were removed or its condition turned round.
- Work the expected value out from what the code is meant to do. If the code looks wrong, add no test that would fix the bug in place; say so in the finding.
- No network, sleeping, real clock, randomness or snapshot files. Never skip a test, mark one as the only one to run, or change state that other tests share.
- You cannot run anything. The project's tests are run after you, and if they fail you are shown the output. Then mend the new test, and do not weaken it until it passes.`;var r=n(76760);const v=10,k=/^(?:tests?|__tests__|spec)\//;function T(e){const t=new Map;for(const s of e){const d=t.get(c(s));d?d.push(s):t.set(c(s),[s])}const a=e.map(s=>k.exec(s)?.[0]).filter(s=>s!==void 0);return{bySubject:t,folders:[...new Set(a)]}}async function S(e,{bySubject:t,folders:a},s){const{dir:d,name:O,ext:A}=r.posix.parse(s),F=[d,...a].flatMap(i=>$(O,A).map(u=>r.posix.join(i,u))),N=(t.get(c(s))??[]).toSorted((i,u)=>m(u,s)-m(i,s)).slice(0,v),g=[];for(const i of new Set([...N,...F]))await e.exists(i)&&g.push(i);return g}function $(e,t){return t===".py"?[`test_${e}.py`]:t===".rb"?[`${e}_spec.rb`]:t===".go"||t===".rs"?[`${e}_test${t}`]:/[jt]sx?$/.test(t)?[`${e}.test${t}`,`${e}.spec${t}`]:[]}function c(e){const{dir:t,name:a}=r.posix.parse(e),s=a.replace(/^test_|[._](?:test|spec)$|(?<=.)Tests?$/,"");return(/^(?:index|mod|__init__)$/.test(s)?r.posix.basename(t):s).toLowerCase().replace(/[_-]/g,"")}function m(e,t){const a=new Set(r.posix.dirname(t).split("/"));return e.split("/").filter(s=>a.has(s)).length}const j=(0,y.defineTask)({id:"test-gaps",title:"Missing tests",rules:{UNTESTED_BEHAVIOUR:"A result or effect that callers rely on, and that could break with every test still passing.",UNTESTED_FAILURE:"A deliberate refusal, error or fallback that no test brings about."},include:p.u,writes:[...o.mp,...(0,o.FF)(o.RH,[o.W_]),"!**/*.{json,toml,ini,cfg,xml,csproj,gradle,kts,snap}"],addOnly:!0,...b.p,maxFixFiles:3,maxFixLines:300,maxUnits:10,maxPending:15,defaultOptions:{maxGaps:3},agent:{instructions:x},async prepare({options:e,repo:t}){(0,h.Jr)(e,{maxGaps:h.U9,conventions:h.Qq});const a=await t.list(o.mp,{ignore:o.Cm});return{suites:await(0,l.f8)(t),tests:T(a)}},async payload(e){const{repo:t,shared:a,unit:s}=e;return{...await(0,p.w)(e),likelyTests:await S(t,a.tests,s.path)}},fix:e=>(0,l.z6)(e.task,e.shared.suites,e.unit)??(0,w.fix)(e),findVerify:l.nc})})};
