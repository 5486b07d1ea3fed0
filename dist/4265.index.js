export const id=4265,ids=[4265],modules={34265:((R,u,n)=>{n.r(u),n.d(u,{default:()=>S});var g=n(8365),y=n(88951),o=n(74301),w=n(14627),d=n(10127),f=n(15691),h=n(73120);const x=`You look for behaviour of one source file that no test checks, and add the tests that are missing. The question is never whether a line is run. It is: if someone broke this by mistake, would a test fail, and would a user have minded?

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
- You cannot run anything. The project's tests are run after you, and if they fail you are shown the output. Then mend the new test, and do not weaken it until it passes.`;var r=n(76760);const b=10,v=/^(?:tests?|__tests__|spec)\//;function k(e){const t=new Map;for(const s of e){const a=t.get(l(s));a?a.push(s):t.set(l(s),[s])}return{bySubject:t,folders:[...new Set(e.flatMap(s=>v.exec(s)?.[0]??[]))]}}async function T(e,{bySubject:t,folders:s},a){const{dir:O,name:A,ext:F}=r.posix.parse(a),j=[O,...s].flatMap(i=>$(A,F).map(c=>r.posix.join(i,c))),N=(t.get(l(a))??[]).toSorted((i,c)=>p(c,a)-p(i,a)).slice(0,b),m=[];for(const i of new Set([...N,...j]))await e.exists(i)&&m.push(i);return m}function $(e,t){return t===".py"?[`test_${e}.py`]:/^\.(?:go|rs|rb)$/.test(t)?[`${e}_${t===".rb"?"spec":"test"}${t}`]:/[jt]sx?$/.test(t)?[`${e}.test${t}`,`${e}.spec${t}`]:[]}function l(e){const{dir:t,name:s}=r.posix.parse(e),a=s.replace(/^test_|[._](?:test|spec)$|(?<=.)Tests?$/,"");return(/^(?:index|mod|__init__)$/.test(a)?r.posix.basename(t):a).toLowerCase().replace(/[_-]/g,"")}function p(e,t){const s=new Set(r.posix.dirname(t).split("/"));return e.split("/").filter(a=>s.has(a)).length}const S=(0,g.defineTask)({id:"test-gaps",title:"Missing tests",rules:{UNTESTED_BEHAVIOUR:"A result or effect that callers rely on, and that could break with every test still passing.",UNTESTED_FAILURE:"A deliberate refusal, error or fallback that no test brings about."},include:f.u,writes:[...o.mp,...(0,o.FF)(o.RH,[o.W_]),"!**/*.{json,toml,ini,cfg,xml,csproj,gradle,kts,snap}"],addOnly:!0,...w.p,maxFixFiles:3,maxFixLines:300,maxUnits:10,maxPending:15,defaultOptions:{maxGaps:3},agent:{instructions:x},async prepare({options:e,repo:t}){(0,d.Jr)(e,{maxGaps:d.U9,conventions:d.Qq});const s=await t.list(o.mp,{ignore:o.Cm});return{suites:await(0,h.f8)(t),tests:k(s)}},async payload(e){const{repo:t,shared:s,unit:a}=e;return{...await(0,f.Q)(e),likelyTests:await T(t,s.tests,a.path)}},fix:e=>(0,h.z6)(e.task,e.shared.suites,e.unit)??(0,y.fix)(e),findVerify:h.nc})})};
