"use strict";exports.id=5727,exports.ids=[5727],exports.modules={94972:(function(c,s,e){e.d(s,{N:()=>o,l:()=>n});function o(a){return"code"in a?[a.code].flat().map(String):[]}async function n({options:a,repo:r}){for(const t of o(a))if((await r.list(t)).length===0)throw new Error(`The option "code" names ${t}, which holds no file.`)}}),75727:(function(c,s,e){e.r(s),e.d(s,{default:()=>f});var o=e(15894),n=e(59306),a=e(94972),r=e(39969),t=e(74301),i=e(61400);const f=(0,o.defineTask)({id:"docs-drift",title:"Docs that the code contradicts",rules:{WRONG_FACT:"A value, default, type or behaviour that the code plainly has otherwise.",STALE_NAME:"A function, option, flag, variable, command or path that the code has renamed or removed.",BROKEN_EXAMPLE:"An example that would fail, or give another result, with the code as it is."},...(0,r._)([t.W_,...(0,t.FF)(t.Cm,t.ft,t.M)]),writes:"$UNIT",maxUnits:25,judges:"changes",confirm:!0,maxFixLines:200,maxFixShrink:.3,defaultOptions:{examples:!0},agent:{instructions:`You check a page of documentation against the code of the same repository. You look for statements that would mislead a reader today, because the code says otherwise. Every rule here depends on other files, so you have to read the code.

## Method

1. Pick out the statements that code can settle: names of functions, options, flags, environment variables, scripts and paths; defaults, limits and units; parameters and their order; what is returned or thrown; required versions. Take first those that a reader would copy. If the page has none, answer at once.
2. Find the code for each, with grep for the exact name. Several searches can go in one turn. If the option "code" is set, those paths hold the code that the docs describe.
3. Read the lines that decide the matter, also for a statement that turns out to be right: the page is checked again when a file that you saw changes. For the same reason, keep searches narrow and open no file that you do not need.
4. Before you report, try to prove the page right. Follow the value to where it is used: a wrapper may override a default, a unit may be converted, an old name may live on as an alias, and a name may be built from parts (a prefix and a key, --dry-run from dryRun).

## Findings

Quote the words of the page that are wrong. The detail must name the contradicting code as path:line, and say what it has: "src/retry.js:4 sets the default to 5, not 3." For a name that is gone, give the path:line where its successor is, or where the list that lacks it is. If you cannot point at a line, you have no finding. Other pages, comments and tests are hints, not proof.

These are not findings:

- What the page leaves out, rounds or simplifies, as long as what it says holds.
- What it says of earlier versions, of plans, or of other software, including the project's dependencies.
- Values that an example chooses, and the names and files of the reader's own project.
- A name that you did not find, if it could come from a dependency, a generator or another repository.
- An example that leaves out imports or setup. If the option "examples" is false, anything in a code block.

## Fixes

Read the code that the finding names, and change the page to agree with it: the wrong value or name, wherever this page repeats it, and nothing more. Do not put line numbers into the page. Remove a sentence or a row only when the thing that it describes has gone with no successor.

Sometimes the page is right and the code has a bug: the page promises that a check is made, that a secret is hidden or that data is kept, or tests and comments side with the page. Then report the contradiction, say that the code may be at fault, and do not change the page.`,hints:"## Also\n\n- An example that is broken in itself, as by a misspelt or undefined name, is a BROKEN_EXAMPLE too. It needs no line of code.\n- Where the code may be at fault, give `fixable: false`.\n- grep with a few lines of `context` often settles a statement. Read a range of lines rather than a whole file: the page is checked again only when lines that you saw change.",fixTools:["read","grep","find","ls","edit"]},findCheckouts:({options:d})=>(0,a.N)(d),async prepare(d){(0,n.Jr)(d.options,{code:n.gC,examples:n.Jt}),await(0,a.l)(d)},payload:i.z})}),61400:(function(c,s,e){e.d(s,{z:()=>r});var o=e(15894),n=e(71177),a=e(91200);async function r({repo:t,unit:{path:i},task:l}){const h=await(0,a.H)(t,i);if(h.trim()==="")throw new o.SkipUnit("it is empty");if(!l.include.includes(i)&&(0,n.V)(i,h))throw new o.SkipUnit("it says that it is generated");return{path:i,content:h}}})};
