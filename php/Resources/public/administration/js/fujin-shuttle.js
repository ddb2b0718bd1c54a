"use strict";(()=>{var I=Shopware.Service("privileges");I.addPrivilegeMappingEntry({category:"permissions",parent:"catalogues",key:"fujin_shuttle",roles:{viewer:{privileges:["fujin_shuttle:view","category:read","sales_channel:read","product_manufacturer:read"],dependencies:[]},editor:{privileges:["fujin_shuttle:edit"],dependencies:["fujin_shuttle.viewer"]}}});I.addPrivilegeMappingEntry({category:"additional_permissions",parent:null,key:"fujin_shuttle",roles:{runner:{privileges:["fujin_shuttle:run"],dependencies:["fujin_shuttle.viewer"]}}});var T=()=>!Shopware.Context.app.config.version.startsWith("6.6.");var L=`<div class="fujin-banner">
    <component :is="look.is" :variant="look.variant" :title="title">
        <slot></slot>
    </component>
</div>
`;var qe={info:"info",warning:"attention",error:"critical",success:"positive"},M=Shopware.Component.wrapComponentConfig({template:L,props:{variant:{type:String,required:!0},title:{type:String,default:""}},computed:{look(){return T()?{is:"mt-banner",variant:qe[this.variant]}:{is:"sw-alert",variant:this.variant}}}});var J=`<component :is="look.is" v-bind="look.props" @click="$emit('click')">
    <slot></slot>
</component>
`;var z=Shopware.Component.wrapComponentConfig({template:J,props:{primary:Boolean,critical:Boolean,small:Boolean},emits:["click"],computed:{look(){return T()?{is:"mt-button",props:{variant:this.critical?"critical":this.primary?"primary":"secondary",size:this.small?"small":"default"}}:{is:"sw-button",props:{variant:this.critical?"danger":this.primary?"primary":"",size:this.small?"small":""}}}}});function g(e){return[...new Set(e)].map(t=>({value:t,label:t}))}function j({options:e,searchTerm:t}){let i=t.trim(),o=e.filter(({label:n})=>n.toLowerCase().includes(i.toLowerCase()));return i===""||o.some(({value:n})=>n===i)?o:[...o,...g([i])]}var He="/_action/fujin-shuttle",We="FUJIN_SHUTTLE__",u=class extends Error{constructor(i,o,n,a={}){super(n);this.status=i;this.code=o;this.parameters=a}status;code;parameters;get mayPass(){return this.status===0||this.status>=500&&this.code!=="EXTENSION_MISSING"}};async function Ve(e){let{response:t}=e;if(!t?.status)return new u(0,"NO_ANSWER","");let o=(t.data instanceof Blob?await new Response(t.data).json().catch(()=>{}):t.data)?.errors?.[0];return new u(t.status,o?.code?.replace(We,"")??"",o?.detail??`HTTP ${t.status}`,o?.meta?.parameters)}async function $(e,t){try{return await Shopware.Application.getContainer("init").httpClient.request({url:He+e,timeout:0,headers:{Accept:"application/json",Authorization:`Bearer ${Shopware.Service("loginService").getToken()}`},...t})}catch(i){throw await Ve(i)}}async function m(e,t={}){return(await $(e,{method:"get",params:t})).data}async function b(e,t={},i={}){return(await $(e,{method:"post",data:t,...i})).data}async function B(e){await $(e,{method:"delete"})}function Ge(e){let t=/filename\*=utf-8''([^;]+)/i.exec(e)?.[1];return t?decodeURIComponent(t):/filename="?([^";]+)/i.exec(e)?.[1]??"download"}async function y(e,t={}){let i=await $(e,{method:"get",params:t,responseType:"blob"}),o=document.createElement("a");o.href=URL.createObjectURL(i.data),o.download=Ge(i.headers["content-disposition"]??""),o.click(),setTimeout(()=>URL.revokeObjectURL(o.href),6e4)}var p={status:()=>m("/status"),dataTypes:async()=>(await m("/data-types")).dataTypes,storefrontRoot:()=>m("/storefront-root"),serverFiles:()=>m("/server-files"),downloadSample:(e,t)=>y(`/${e}`,{dataType:t})},s={list:async()=>(await m("/profile")).profiles,get:e=>m(`/profile/${e}`),save:async(e,t)=>(await b("/profile",{id:e,...t})).id,delete:e=>B(`/profile/${e}`),preview:e=>m(`/profile/${e}/preview`),useServerFile:(e,t)=>b(`/profile/${e}/use-server-file`,{path:t}),uploadChunk:(e,t,i)=>b(`/profile/${e}/upload-chunk`,t,i),run:async(e,t)=>(await b(`/profile/${e}/run`,{dryRun:t})).jobId,downloadExport:e=>y(`/profile/${e}/export`),downloadDefinition:e=>y(`/profile/${e}/definition`),importDefinition:async e=>(await b("/profile/definition",e)).id},h={list:e=>m("/job",e),get:e=>m(`/job/${e}/status`),log:(e,t)=>m(`/job/${e}/log`,t),stop:e=>b(`/job/${e}/stop`),downloadErrorFile:e=>y(`/job/${e}/error-file`),downloadExportFile:e=>y(`/job/${e}/export-file`)};var q=()=>Shopware.Application.getContainer("factory").locale.getLastKnownLocale();function w(e,t,i=0){return e.toLocaleString(q(),{style:"unit",unit:t,maximumFractionDigits:i})}function U(e){return Math.round(e).toLocaleString(q())}function H(e){if(e===null)return"\u2013";let t=Math.round(e),i=Math.floor(t/60);return i===0?w(e,"second",e<1?2:e<10?1:0):i<60?`${w(i,"minute")} ${w(t%60,"second")}`:`${w(Math.floor(i/60),"hour")} ${w(i%60,"minute")}`}function W(e){return Shopware.Utils.format.date(e,{month:"short"})}function V(e){return e<1e6?w(Math.ceil(e/1e3),"kilobyte"):w(e/1e6,"megabyte",1)}var G=["pending","running","stopping"],K=[...G,"stopped","finished","error"];function Y(e){return e!==null&&G.includes(e.status)}function A(e,t){let i={created:"toCreate",updated:"toUpdate"};return(e.dryRun?i[t]:void 0)??t}var Ke=/"[^"]*"|(?<![^ ])--([a-z][a-z-]+)(?:=([\w-]+))?/g,Ye=/\S*\/uploads\/[0-9a-f]{32}\/[0-9a-f]{8}\//g;function X(e,t){return e.replace(Ye,"").replace(Ke,(i,o,n)=>{let a=o&&t(o.replace(/-(.)/g,(d,l)=>l.toUpperCase()));return a?`the option \u201C${a}\u201D${n?` (${n})`:""}`:i})}function Q(e){let t=document.createElement("span");return t.textContent=e,t.innerHTML}var r=Shopware.Component.wrapComponentConfig({mixins:[Shopware.Mixin.getByName("notification")],computed:{canEdit:()=>Shopware.Service("acl").can("fujin_shuttle.editor"),canRun:()=>Shopware.Service("acl").can("fujin_shuttle.runner")},methods:{formatDuration:H,formatNumber:U,formatSize:V,formatTime:W,isActive:Y,t(e,t={}){return this.$t(`fujin-shuttle.${e}`,t)},tOr(e,t){let i=this.t(e);return i===`fujin-shuttle.${e}`?t:i},typeLabel(e){return this.tOr(`dataType.${e}`,e)},starter({startedBy:e}){return e?this.t(`startedBy.${e.kind}`,{name:e.name??""}):"\u2013"},gridColumns(...e){return e.map(t=>({property:t,label:`fujin-shuttle.grid.${t}`,sortable:!1}))},reword(e){return X(e??"",t=>t==="type"?this.t("grid.dataType"):this.tOr(`option.${t}.label`,""))},explain(e){return e instanceof u?this.tOr(`error.${e.status===403?"FORBIDDEN":e.code}`,this.reword(e.message)):e instanceof Error?e.message:String(e)},confirm(e){this.createNotificationSuccess({message:this.t(e)})},async attempt(e){try{return await e(),!0}catch(t){return this.createNotificationError({message:Q(this.explain(t))}),!1}},async runProfile(e,t){let i=this.$route.name,o=await s.run(e,t).catch(n=>{if(!(n instanceof u)||!n.parameters.jobId)throw n;return this.createNotificationInfo({message:Q(this.explain(n))}),n.parameters.jobId});this.$router.currentRoute.value.name===i&&await this.$router.push({name:"fujin.shuttle.job",params:{id:o}})}}});var Z=`<sw-card position-identifier="fujin-export-columns" :title="t('headers.title')">
    <p class="fujin-intro">{{ t('headers.intro') }}</p>
    <div v-for="(column, index) in columns" :key="index" class="fujin-header-row">
        <fujin-select
            :label="t('headers.column')"
            :value="column.alias"
            :options="choices(column)"
            :search-function="searchOrTyped"
            :disabled="disabled"
            @update:value="change(index, { alias: $event })"
        />
        <sw-text-field
            :name="\`fujin-header-\${index}\`"
            :label="t('grid.header')"
            :value="column.field"
            :disabled="disabled"
            @update:value="change(index, { field: $event ?? '' })"
        />
        <fujin-button :disabled="disabled" @click="remove(index)">{{ t('headers.remove') }}</fujin-button>
    </div>
    <fujin-button small :disabled="disabled || !unused.length" @click="add">{{ t('headers.add') }}</fujin-button>
</sw-card>
`;var ee=Shopware.Component.wrapComponentConfig({template:Z,mixins:[r],props:{columns:{type:Array,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:columns"],computed:{unused(){return this.knownColumns.filter(e=>!this.columns.some(({alias:t})=>t===e))}},methods:{searchOrTyped:j,choices(e){return g([e.alias,...this.unused])},add(){this.$emit("update:columns",[...this.columns,{alias:this.unused[0],field:this.unused[0]}])},change(e,t){this.$emit("update:columns",this.columns.map((i,o)=>o===e?{...i,...t}:i))},remove(e){this.$emit("update:columns",this.columns.filter((t,i)=>i!==e))}}});var Qe=[500,2e3,5e3];async function Ze(e,t){for(let i of Qe)try{return await e()}catch(o){if(t.aborted||!(o instanceof u&&o.mayPass))throw o;await new Promise(n=>setTimeout(n,i))}return e()}async function te(e,t,i,o){let n=(await p.status()).chunkSize,a=Math.max(1,Math.ceil(t.size/n)),d=Shopware.Utils.createId();for(let l=0;l<a;l+=1){let c=l*n,P=t.slice(c,c+n),v=new FormData;v.set("uploadId",d),v.set("index",String(l)),v.set("total",String(a)),v.set("fileName",t.name),v.set("file",P,"chunk"),await Ze(()=>s.uploadChunk(e,v,{signal:i,onUploadProgress:({loaded:ze})=>o(c+Math.min(ze,P.size))}),i)}}var ie=`<sw-card position-identifier="fujin-file" :title="t('file.title')">
    <p v-if="profile?.file" class="fujin-file">
        <sw-icon name="regular-file-text" size="20px" />
        <strong>{{ serverPath || profile.file.name }}</strong>
        <span class="fujin-muted">{{ formatSize(profile.file.size) }} \xB7 {{ formatTime(profile.file.modifiedAt) }}</span>
    </p>
    <fujin-banner v-else-if="profile?.filePath" variant="warning">
        {{ t('file.missing', { path: profile.filePath }) }}
    </fujin-banner>
    <fujin-banner v-if="refusal" variant="error" :title="t('file.refused', { name: refusal.name })">
        <div v-if="refusal.isAboutEncoding" class="fujin-row fujin-row--spread">
            <span>{{ t('file.notUtf8') }}</span>
            <fujin-button small :disabled="disabled" @click="retryAsWindows(refusal)">{{ t('file.readAsWindows') }}</fujin-button>
        </div>
        <template v-else>{{ refusal.reason }}</template>
    </fujin-banner>

    <div
        v-if="canEdit"
        class="fujin-drop-zone"
        :class="{ 'is--dragged-over': isDraggedOver }"
        @dragover.prevent="isDraggedOver = !disabled"
        @dragleave="isDraggedOver = false"
        @drop.prevent="onDrop"
    >
        <template v-if="transfer">
            <span>{{ t('file.uploading', { name: transfer.name, sent: formatSize(transfer.sent), size: formatSize(transfer.size) }) }}</span>
            <sw-progress-bar :value="transfer.sent" :max-value="transfer.size || 1" />
            <fujin-button small @click="transfer.abort()">{{ t('action.cancel') }}</fujin-button>
        </template>
        <template v-else>
            <span>{{ t(profile?.file ? 'file.dropAnother' : 'file.drop') }}</span>
            <div class="fujin-row">
                <fujin-button small :disabled="disabled" @click="$refs.picker.click()">{{ t('file.pick') }}</fujin-button>
                <fujin-button small :disabled="disabled" @click="showsServerFiles = true">{{ t('file.fromServer') }}</fujin-button>
            </div>
        </template>
        <input ref="picker" type="file" accept=".csv,.tsv,.txt" hidden @change="onPick">
    </div>
    <p v-else-if="!profile?.filePath" class="fujin-muted">{{ t('file.none') }}</p>

    <sw-confirm-modal
        v-if="toConfirm"
        :text="t('file.confirmUnlink', { path: serverPath })"
        @confirm="send(toConfirm)"
        @cancel="toConfirm = null"
        @close="toConfirm = null"
    />
    <fujin-server-files v-if="showsServerFiles" @choose="useServerFile" @close="showsServerFiles = false" />
</sw-card>
`;var oe=Shopware.Component.wrapComponentConfig({template:ie,mixins:[r],props:{profile:{type:Object,default:null},withSavedProfile:{type:Function,required:!0},disabled:Boolean},emits:["encoding"],data:()=>({transfer:null,refusal:null,toConfirm:null,isDraggedOver:!1,showsServerFiles:!1}),computed:{serverPath(){let e=this.profile?.filePath??"";return e.startsWith("uploads/")?"":e}},beforeUnmount(){this.transfer?.abort()},methods:{onDrop(e){this.isDraggedOver=!1,this.disabled||this.offer(e.dataTransfer?.files[0])},onPick(e){let t=e.target;this.offer(t.files?.[0]),t.value=""},offer(e){e&&this.serverPath?this.toConfirm=e:e&&this.send(e)},async send(e){this.toConfirm=null;let t=new AbortController;this.transfer={name:e.name,size:e.size,sent:0,abort:()=>t.abort()};let{transfer:i}=this;await this.attach(e.name,()=>this.send(e),o=>te(o,e,t.signal,n=>{i.sent=n}).catch(n=>{if(!t.signal.aborted)throw n})),this.transfer=null},async useServerFile(e){this.showsServerFiles=!1,await this.attach(e.replace(/.*\//,""),()=>this.useServerFile(e),t=>s.useServerFile(t,e))},attach(e,t,i){return this.refusal=null,this.withSavedProfile(e,o=>i(o).catch(n=>{let a=String(n).includes("--encoding=");this.refusal={name:e,reason:this.explain(n),isAboutEncoding:a,retry:t}}))},async retryAsWindows({retry:e}){this.$emit("encoding","windows-1252"),await e()}}});var R=class{constructor(t){this.pauseMs=t}pauseMs;timer;round=0;closed=!1;async start(t){if(this.closed)return;clearTimeout(this.timer);let i=++this.round,o=()=>i===this.round&&!this.closed;await t(o)&&o()&&(this.timer=window.setTimeout(()=>{this.start(t)},this.pauseMs))}close(){this.closed=!0,clearTimeout(this.timer)}};var f=e=>Shopware.Component.wrapComponentConfig({mixins:[r],data:()=>({poller:new R(e),pollFailure:""}),beforeUnmount(){this.poller.close()},methods:{poll(t,i){return this.poller.start(async o=>{try{let n=await t();return this.pollFailure="",o()&&i(n)}catch(n){return this.pollFailure=this.explain(n),n instanceof u&&n.mayPass}})}}});var ne=`<div v-if="status" class="fujin-hints">
    <fujin-banner v-if="!status.extensionLoaded" variant="error" :title="t('hint.extensionTitle')">
        {{ t('hint.extension') }}
    </fujin-banner>
    <fujin-banner v-if="lacksWorker" variant="warning" :title="t('hint.workerTitle')">
        {{ t(status.adminWorker ? 'hint.adminWorker' : 'hint.worker') }}
        <code class="fujin-hints__command">bin/console messenger:consume async low_priority</code>
    </fujin-banner>
</div>
`;var re=Shopware.Component.wrapComponentConfig({template:ne,mixins:[f(1e4)],props:{waiting:{type:Boolean,default:null}},data:()=>({status:null}),computed:{lacksWorker(){return this.waiting??(this.status?.waitingJobs??0)>0}},created(){this.poll(p.status,e=>(this.status=e,!0))}});var ae=`<sw-card position-identifier="fujin-import-columns" :title="t('columns.title')">
    <div class="fujin-row fujin-row--spread">
        <span>{{ summary }}</span>
        <fujin-button v-if="rows.some((row) => row.needsNoLook)" small @click="showsAll = !showsAll">
            {{ t(showsAll ? 'columns.showFewer' : 'columns.showAll') }}
        </fujin-button>
    </div>
    <sw-data-grid
        v-if="shownRows.length"
        class="fujin-columns fujin-grid"
        :data-source="shownRows"
        :columns="gridColumns('header', 'sample', 'alias', 'state')"
        :show-selection="false"
        :show-actions="false"
        :compact-mode="false"
    >
        <template #column-header="{ item }">
            <span class="fujin-cell" :title="item.header">{{ item.header }}</span>
        </template>
        <template #column-sample="{ item }">
            <span class="fujin-cell fujin-muted" :title="item.sample">{{ item.sample }}</span>
        </template>
        <template #column-alias="{ item }">
            <fujin-select
                size="small"
                :value="item.alias"
                :options="item.choices"
                :search-function="searchOrTyped"
                :disabled="disabled"
                @update:value="assign(item.header, $event)"
            />
        </template>
        <template #column-state="{ item }">
            <sw-label :variant="item.variant" appearance="pill" size="medium">{{ t(\`columns.\${item.state}\`) }}</sw-label>
        </template>
    </sw-data-grid>
</sw-card>
`;var ot={known:"success",ignored:"warning",twice:"danger",unsaved:"neutral"};function le(e,t){return e.find(({field:i})=>i.trim().toLowerCase()===t.trim().toLowerCase())}function se(e,t){return le(e,t)?.alias||t}function nt(e,t,i){return e===null?"ignored":i.filter(o=>o===t).length>1?"twice":"known"}var ue=Shopware.Component.wrapComponentConfig({template:ae,mixins:[r],props:{columns:{type:Array,required:!0},savedColumns:{type:Array,required:!0},knownColumns:{type:Array,required:!0},preview:{type:Object,required:!0},disabled:Boolean},emits:["update:columns"],data:()=>({showsAll:!1}),computed:{rows(){let e=this.preview.columns.map(({header:t})=>se(this.savedColumns,t));return this.preview.columns.map(({header:t,field:i},o)=>{let n=se(this.columns,t),a=n===e[o]?nt(i,n,e):"unsaved";return{id:o,header:t,alias:n,state:a,variant:ot[a],needsNoLook:a==="known"&&n===t,sample:this.preview.rows.map(d=>d[o]).find(Boolean)??"",choices:g([n,t,...this.knownColumns])}})},shownRows(){return this.rows.filter(({needsNoLook:e})=>this.showsAll||!e)},summary(){let e=this.preview.columns.filter(({field:i})=>i!==null).length,t=this.preview.columns.length;return this.t(e===t?"columns.allKnown":"columns.someKnown",{known:e,total:t})}},methods:{searchOrTyped:j,assign(e,t){this.showsAll||=t===e;let i=le(this.columns,e);this.$emit("update:columns",i?this.columns.map(o=>o===i?{...o,alias:t}:o):[...this.columns,{field:e,alias:t}])}}});var pe='<div v-if="runs.length" :key="identity" class="fujin-fields fujin-charts">\n    <figure v-for="(chart, name) in charts" :key="name" :class="`fujin-chart--${name}`">\n        <figcaption>{{ t(`history.${name}`) }}</figcaption>\n        <sw-chart type="bar" :height="220" :series="chart.series" :options="chart.options" />\n    </figure>\n</div>\n';var me={created:"#37d046",updated:"#189eff",errors:"#de294c"},at={year:void 0,month:"short",day:"numeric"},de=Shopware.Component.wrapComponentConfig({template:pe,mixins:[r],props:{jobs:{type:Array,required:!0}},computed:{runs(){return this.jobs.filter(e=>!this.isActive(e)&&!e.dryRun&&e.duration!==null).reverse()},identity(){return this.runs.map(({id:e})=>e).join()},charts(){let e=Object.keys(me);return{duration:{series:[this.series("duration",t=>t.duration??0)],options:this.options(["#758ca3"],this.formatDuration)},changes:{series:e.map(t=>this.series(t,i=>i.transferMode==="export"?0:i.stats[t])),options:this.options(Object.values(me),this.formatNumber)}}}},methods:{series(e,t){return{name:this.t(`grid.${e}`),data:this.runs.map(i=>({x:i.id,y:t(i)}))}},options(e,t){let i=new Map(this.runs.map(o=>[o.id,Shopware.Utils.format.date(o.createdAt,at)]));return{colors:e,chart:{stacked:!0,animations:{enabled:!1}},plotOptions:{bar:{columnWidth:`${Math.min(70,12*this.runs.length)}%`}},dataLabels:{enabled:!1},legend:{showForSingleSeries:!0},stroke:{width:0},tooltip:{shared:!0,intersect:!1},xaxis:{type:"category",categories:[...i.keys()],tickAmount:Math.min(3,this.runs.length),labels:{rotate:0,formatter:o=>i.get(o)??""},tooltip:{enabled:!1}},yaxis:{min:0,forceNiceScale:!0,labels:{formatter:t}}}}}});var fe=`<sw-card position-identifier="fujin-job-log" :title="t('log.title')">
    <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
    <div v-if="levels.length" class="fujin-fields">
        <sw-text-field v-model:value="search" name="fujin-log-search" :placeholder="t('log.search')" />
        <fujin-select v-model:value="level" class="fujin-log-level" :options="levels" :placeholder="t('log.allLevels')" clearable />
    </div>
    <p v-if="isCut" class="fujin-intro">{{ t('log.cut') }}</p>
    <sw-data-grid
        v-if="rows.length"
        class="fujin-log fujin-grid"
        :data-source="rows"
        :columns="gridColumns('level', 'message')"
        :show-selection="false"
        :show-actions="false"
    >
        <template #column-level="{ item }">
            <sw-label :variant="item.variant" appearance="pill" size="medium">{{ t(\`level.\${item.level}\`) }}</sw-label>
        </template>
        <template #column-message="{ item }">
            <span class="fujin-log__message">{{ reword(item.message) }}</span>
        </template>
        <template #pagination>
            <sw-pagination v-bind="paging" :total="log.total" @page-change="turnTo" />
        </template>
    </sw-data-grid>
    <p v-else-if="log" class="fujin-empty">{{ t(levels.length ? 'log.noMatch' : 'log.none') }}</p>
</sw-card>
`;var lt={ERROR:"danger",WARNING:"warning",INFO:"info",DEBUG:"neutral"},ut=300,ce=Shopware.Component.wrapComponentConfig({template:fe,mixins:[f(2e3)],props:{job:{type:Object,required:!0}},data:()=>({log:null,paging:{page:1,limit:25},level:null,search:"",typing:0}),computed:{levels(){return Object.entries(this.log?.levels??{}).filter(([e,t])=>t>0||e===this.level).map(([e,t])=>({value:e,label:`${this.t(`level.${e}`)} (${this.formatNumber(t)})`}))},rows(){return(this.log?.entries??[]).map((e,t)=>({...e,id:t,variant:lt[e.level]}))},isCut(){return!this.isActive(this.job)&&this.log!==null&&this.log.levels.ERROR<this.job.stats.errors}},watch:{"job.status":{handler:"load",immediate:!0},level(){this.turnTo({...this.paging,page:1})},search(){clearTimeout(this.typing),this.typing=window.setTimeout(()=>this.turnTo({...this.paging,page:1}),ut)}},methods:{turnTo(e){this.paging=e,this.load()},load(){let e={...this.paging,level:this.level??void 0,search:this.search||void 0};this.poll(()=>h.log(this.job.id,e),t=>(this.log=t,this.isActive(this.job)))}}});var he=`<sw-card position-identifier="fujin-job-progress" :title="title">
    <div class="fujin-progress">
        <div class="fujin-row fujin-row--spread">
            <div class="fujin-row" role="status">
                <fujin-status :job="job" />
                <span>{{ activity }}</span>
            </div>
            <span v-if="job.total || job.processed">{{ rows }}</span>
        </div>
        <sw-progress-bar :value="job.progress" role="progressbar" :aria-valuenow="job.progress" />

        <dl v-if="counts.length" class="fujin-counts">
            <div v-for="{ name, label, value } in counts" :key="name" :class="[\`fujin-count--\${name}\`, { 'is--zero': !value }]">
                <dt>{{ label }}</dt>
                <dd>{{ formatNumber(value) }}</dd>
            </div>
        </dl>

        <dl class="fujin-facts">
            <div v-for="(value, name) in facts" :key="name" :class="\`fujin-fact--\${name}\`">
                <dt>{{ t(\`grid.\${name}\`) }}</dt>
                <dd>{{ value }}</dd>
            </div>
        </dl>
    </div>
</sw-card>
`;var mt=["created","updated","noChange","skipped","errors","warnings","empty"],ge=Shopware.Component.wrapComponentConfig({template:he,mixins:[r],props:{job:{type:Object,required:!0}},computed:{title(){let e=this.t(`mode.${this.job.transferMode??"import"}`);return this.job.dataType===null?e:`${e}: ${this.typeLabel(this.job.dataType)}`},activity(){let{status:e,phase:t,phaseDone:i,phaseTotal:o}=this.job;if(e==="pending")return this.t("phase.waiting");if(!this.isActive(this.job)||t===null)return"";let n=o>0&&(t==="resolving"||t==="reindexing");return this.t(`phase.${t}`)+(n?` (${Math.floor(100*i/o)} %)`:"")},rows(){let[e,t]=[this.formatNumber(this.job.processed),this.formatNumber(this.job.total)];return this.job.total>0?this.t("job.rowsOf",{processed:e,total:t}):this.t("job.rows",{processed:e})},counts(){let{job:e}=this,t=mt.filter(o=>o!=="skipped"||e.stats.skipped>0);return(e.transferMode==="export"?[]:t).map(o=>({name:o,label:this.t(`grid.${A(e,o)}`),value:e.stats[o]}))},facts(){let{job:e}=this;return{duration:this.formatDuration(e.duration),rate:e.rate?this.t("job.rate",{rate:this.formatNumber(e.rate)}):"\u2013",...this.isActive(e)&&{remaining:this.formatDuration(e.remaining)},createdAt:this.formatTime(e.createdAt),startedBy:this.starter(e),file:e.fileName??"\u2013"}}}});var be=`<div :class="\`fujin-option--\${field.name}\`">
    <sw-text-field v-if="control === 'text'" v-bind="shared" :value="value ?? ''" @update:value="$emit('update:value', $event)" />
    <sw-number-field
        v-else-if="control === 'number'"
        v-bind="shared"
        number-type="int"
        :allow-empty="true"
        :min="field.min"
        :max="field.max"
        :value="value === null || value === '' ? null : Number(value)"
        @update:value="$emit('update:value', $event)"
    />
    <sw-entity-single-select
        v-else-if="control === 'entity'"
        v-bind="shared"
        :entity="field.entity"
        :value="value || null"
        :label-callback="entityLabel"
        :highlight-search-term="false"
        show-clearable-button
        @update:value="$emit('update:value', $event)"
    />
    <sw-multi-select
        v-else-if="control === 'columns' || control === 'locales'"
        v-bind="shared"
        :placeholder="list.length ? '' : shared.placeholder"
        :value="list"
        :options="choices"
        :search-function="control === 'columns' ? searchOrTyped : undefined"
        :highlight-search-term="false"
        @update:value="$emit('update:value', $event)"
    />
    <fujin-select
        v-else
        v-bind="shared"
        :value="value"
        :options="choices"
        :search-function="control === 'key' ? searchOrTyped : undefined"
        clearable
        @update:value="$emit('update:value', $event)"
    />
</div>
`;var ft={".":"point",",":"comma"},we=Shopware.Component.wrapComponentConfig({template:be,mixins:[r],props:{field:{type:Object,required:!0},value:{type:[String,Number,Boolean,Array],default:null},defaultValue:{type:[String,Number,Boolean],default:null},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:value"],data:()=>({languages:[]}),computed:{control(){let{kind:e}=this.field;return e==="entity"&&!!this.value&&!/^[0-9a-f]{32}$/.test(String(this.value))?"text":e},list(){return Array.isArray(this.value)?this.value:String(this.value??"").split(",").filter(Boolean)},choices(){switch(this.field.kind){case"flag":return[!0,!1].map(e=>({value:e,label:this.t(`options.${String(e)}`)}));case"choice":return this.field.choices.map(e=>({value:e,label:this.text(ft[e]??e)}));case"key":return[...this.field.choices.map(e=>({value:e,label:this.text(e)})),...g([...this.knownColumns,String(this.value)].filter(e=>e.startsWith("custom.")))];case"locales":return[{value:"all",label:this.text("all")},...this.languages];default:return g([...this.knownColumns,...this.list])}},shared(){let e=this.choices.find(({value:t})=>t===this.defaultValue)?.label??this.defaultValue;return{name:`fujin-option-${this.field.name}`,label:this.text("label"),helpText:this.text("help")||void 0,placeholder:e===null?this.text("blank"):this.t("options.default",{value:String(e)}),disabled:this.disabled}}},async created(){this.field.kind==="locales"&&await this.attempt(()=>this.loadLanguages())},methods:{searchOrTyped:j,text(e){return this.tOr(`option.${this.field.name}.${e}`,"")},entityLabel(e){return e?.translated.breadcrumb?.join(" > ")??e?.translated.name??""},async loadLanguages(){let e=new Shopware.Data.Criteria(1,100).addAssociation("translationCode"),t=await Shopware.Service("repositoryFactory").create("language").search(e);this.languages=[...t].flatMap(({name:i,translationCode:o})=>o?[{value:o.code,label:`${i} (${o.code})`}]:[])}}});var F=["product","product_variants","inventory","product_extra"],C=["product","product_variants"],ve=["category","entities_metadata","rules"],je=["product_number","id","ean"],ct=[...C,"product_extra","category","entities_metadata"],E=["product","category"],k=(e,...t)=>({name:e,kind:"flag",only:t,advanced:!0}),x=(e,t,i)=>({name:e,kind:"choice",choices:t,fallback:t[0],...i}),ye={name:"parentCategory",kind:"entity",entity:"category",only:E},ke=[{name:"listDelimiter",kind:"text",advanced:!0},{name:"categoryPathDelimiter",kind:"text",only:E,advanced:!0},{name:"batchSize",kind:"number",min:1,fallback:500,advanced:!0}],ht={import:[ye,x("lists",["replace","add"],{only:["product","product_variants"]}),{name:"matchBy",kind:"key",choices:je,fallback:je[0],only:[...C,"inventory"]},x("mode",["both","create","update"],{only:[...C,...ve]}),{name:"mode",kind:"choice",choices:["update"],only:["inventory","product_extra"]},{name:"setOnCreate",kind:"columns",only:[...C,...ve]},{name:"newActive",kind:"flag",only:C},{name:"newCategory",kind:"entity",entity:"category",only:["product"]},{name:"newSalesChannel",kind:"entity",entity:"sales_channel",only:["product"]},x("stock",["absolute","minus-open-orders"],{only:["inventory"]}),{name:"encoding",kind:"text",fallback:"UTF-8"},{name:"decimalMark",kind:"choice",choices:[".",","]},k("autoCreateCategories",...E),k("autoCreateManufacturers","product","product_variants"),k("autoCreatePropertyOptions","product","product_variants","product_extra"),k("autoCreateCustomFields","product","product_variants","product_extra"),k("autoCreateVariantParents","product_variants"),x("origin",["auto","fujin","shopware"],{only:ct,advanced:!0}),x("reindex",["auto","full","none"],{advanced:!0}),...ke,{name:"concurrency",kind:"number",min:1,max:64,advanced:!0},{name:"syncRowThreshold",kind:"number",min:0,advanced:!0}],export:[{name:"columns",kind:"columns"},{name:"locales",kind:"locales"},{name:"salesChannel",kind:"entity",entity:"sales_channel",only:[...F,"category"]},{name:"category",kind:"entity",entity:"category",only:[...F,"category"]},{name:"manufacturer",kind:"entity",entity:"product_manufacturer",only:F},{name:"changedSince",kind:"text",only:[...F,"category","entities_metadata","rules"]},{...ye,advanced:!0},...ke]};function S(e,t){return ht[e].filter(({only:i})=>i?.includes(t)??!0)}var xe=`<sw-card position-identifier="fujin-options" :title="t('options.title')">
    <p class="fujin-intro">{{ t('options.intro') }}</p>
    <div class="fujin-fields">
        <fujin-option
            v-for="field in fields"
            :key="field.name"
            :field="field"
            :value="draft.options[field.name]"
            :default-value="defaults[field.name] ?? field.fallback"
            :known-columns="knownColumns"
            :disabled="disabled"
            @update:value="set(field.name, $event)"
        />
    </div>
    <fujin-button small @click="showsAll = !showsAll">{{ t(showsAll ? 'options.showFewer' : 'options.showAll') }}</fujin-button>
</sw-card>
`;var Ce=Shopware.Component.wrapComponentConfig({template:xe,mixins:[r],props:{draft:{type:Object,required:!0},knownColumns:{type:Array,required:!0},disabled:Boolean},emits:["update:options"],data(){let{transferMode:e,dataType:t,options:i}=this.draft;return{defaults:{},showsAll:S(e,t).some(({name:n,advanced:a})=>a&&n in i)}},computed:{fields(){return S(this.draft.transferMode,this.draft.dataType).filter(({advanced:e})=>this.showsAll||!e)}},async created(){await this.attempt(async()=>{let[e,t]=await Promise.all([p.status(),p.storefrontRoot()]);this.defaults={...e.defaults,syncRowThreshold:e.syncRowThreshold,parentCategory:t.name}})},methods:{set(e,t){let i=Object.entries(this.draft.options).filter(([n])=>n!==e),o=t==null||String(t)==="";this.$emit("update:options",o?Object.fromEntries(i):{...this.draft.options,[e]:t})}}});var Se=`<sw-card position-identifier="fujin-preview" :title="t('preview.title')">
    <p class="fujin-intro">{{ summary }}</p>
    <sw-data-grid
        v-if="rows.length"
        :key="JSON.stringify(preview.columns)"
        class="fujin-preview fujin-grid"
        :data-source="rows"
        :columns="columns"
        :show-selection="false"
        :show-actions="false"
    >
        <template v-for="column in columns" #[\`column-label-\${column.property}\`]>
            <span class="fujin-cell" :class="{ 'is--ignored': !column.field }">{{ column.header }}</span>
        </template>
        <template v-for="column in columns" #[\`column-\${column.property}\`]="{ item }">
            <span class="fujin-cell" :class="{ 'fujin-muted': !column.field }" :title="item.cells[column.index]">{{ item.cells[column.index] }}</span>
        </template>
    </sw-data-grid>
</sw-card>
`;var Pe=Shopware.Component.wrapComponentConfig({template:Se,mixins:[r],props:{preview:{type:Object,required:!0}},computed:{summary(){let{count:e,countIsExact:t,mode:i}=this.preview;return`${t?this.t("preview.exact",{count:this.formatNumber(e)}):this.t("preview.more",{count:this.formatNumber(e-1)})} ${this.t(`preview.${i}`)}`},columns(){return this.preview.columns.map((e,t)=>({...e,index:t,property:`cell${t}`,label:"fujin-shuttle.grid.header",sortable:!1}))},rows(){return this.preview.rows.map((e,t)=>({id:t,cells:e}))}}});var Te=`<sw-single-select
    :value="value"
    :options="options"
    :highlight-search-term="false"
    :show-clearable-button="clearable"
    @update:value="choose"
/>
`;var $e=Shopware.Component.wrapComponentConfig({template:Te,props:{value:{type:[String,Boolean],default:null},options:{type:Array,required:!0},clearable:Boolean},emits:["update:value"],methods:{choose(e){e!==this.value&&(e!==null||this.clearable)&&this.$emit("update:value",e)}}});var Ae=`<sw-modal :title="t('serverFiles.title')" variant="large" @modal-close="$emit('close')">
    <p class="fujin-intro">{{ t('serverFiles.intro') }}</p>
    <sw-text-field v-model:value="search" name="fujin-file-search" :placeholder="t('serverFiles.search')" />
    <sw-data-grid
        v-if="isLoading || rows.length"
        :data-source="rows"
        :columns="gridColumns('path', 'size', 'modifiedAt', 'action')"
        :is-loading="isLoading"
        :show-selection="false"
        :show-actions="false"
    >
        <template #column-size="{ item }">{{ formatSize(item.size) }}</template>
        <template #column-modifiedAt="{ item }">{{ formatTime(item.modifiedAt) }}</template>
        <template #column-action="{ item }">
            <fujin-button small @click="$emit('choose', item.path)">{{ t('serverFiles.use') }}</fujin-button>
        </template>
    </sw-data-grid>
    <p v-else class="fujin-empty">{{ t('serverFiles.none') }}</p>
    <p v-if="truncated || matches.length > rows.length" class="fujin-empty">{{ t('serverFiles.more') }}</p>

    <template #modal-footer>
        <fujin-button small @click="$emit('close')">{{ t('action.cancel') }}</fujin-button>
    </template>
</sw-modal>
`;var jt=100,Re=Shopware.Component.wrapComponentConfig({template:Ae,mixins:[r],emits:["choose","close"],data:()=>({files:[],truncated:!1,search:"",isLoading:!0}),computed:{matches(){return this.files.filter(({path:e})=>e.toLowerCase().includes(this.search.trim().toLowerCase()))},rows(){return this.matches.slice(0,jt).map(e=>({id:e.path,...e}))}},async created(){await this.attempt(async()=>{({files:this.files,truncated:this.truncated}=await p.serverFiles())}),this.isLoading=!1}});var Fe=`<span class="fujin-status">
    <sw-label :variant="variant" appearance="pill" size="medium">{{ t(\`status.\${state}\`) }}</sw-label>
    <sw-label v-if="job.dryRun" variant="neutral" appearance="pill" size="medium">{{ t('action.dryRun') }}</sw-label>
</span>
`;var kt={pending:"neutral",running:"info",stopping:"warning",stopped:"warning",finished:"success",finishedWithErrors:"warning",error:"danger"},_e=Shopware.Component.wrapComponentConfig({template:Fe,mixins:[r],props:{job:{type:Object,required:!0}},computed:{state(){return this.job.status==="finished"&&this.job.stats.errors>0?"finishedWithErrors":this.job.status},variant(){return kt[this.state]}}});var Ee=`{% block fujin_job_detail %}
<sw-page class="fujin-page fujin-job-detail">
    <template #smart-bar-header>
        <h2>{{ job ? job.profileName ?? t('job.withoutProfile') : '' }}</h2>
    </template>

    <template #smart-bar-actions>
        <template v-if="job">
            <fujin-button @click="$router.push({ name: 'fujin.shuttle.history', query: job.profileId ? { profile: job.profileId } : {} })">
                {{ t('history.title') }}
            </fujin-button>
            <fujin-button v-if="job.profileId" @click="$router.push({ name: 'fujin.shuttle.profile', params: { id: job.profileId } })">
                {{ t('job.openProfile') }}
            </fujin-button>
            <fujin-button
                v-if="isActive(job)"
                key="stop"
                critical
                :disabled="!canRun || job.status === 'stopping'"
                :is-loading="task === 'stop'"
                @click="stop(job)"
            >{{ t('action.stop') }}</fujin-button>
        </template>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints :waiting="job?.waitsForWorker ?? false" />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
            <template v-if="job">
                <fujin-banner v-if="job.status === 'error'" variant="error" :title="t('job.failed')">{{ reword(job.error) }}</fujin-banner>
                <fujin-banner v-if="job.dryRun" variant="info">
                    <div class="fujin-row fujin-row--spread">
                        <span>{{ t('job.dryRun') }}</span>
                        <fujin-button
                            v-if="job.profileId && job.status === 'finished'"
                            small
                            :disabled="!canRun"
                            :is-loading="task === 'run'"
                            @click="run(job.profileId)"
                        >{{ t('job.runForReal') }}</fujin-button>
                    </div>
                </fujin-banner>
                <fujin-banner v-else-if="job.status === 'stopped' && job.transferMode !== 'export'" variant="info">{{ t('job.stopped') }}</fujin-banner>
                <fujin-banner v-if="job.hasErrorFile && !isActive(job)" variant="warning">
                    <div class="fujin-row fujin-row--spread">
                        <span>{{ t('job.errorFile', { count: formatNumber(job.stats.errors) }) }}</span>
                        <fujin-button small :is-loading="task === 'download'" @click="downloadErrorFile(job)">{{ t('job.downloadErrorFile') }}</fujin-button>
                    </div>
                </fujin-banner>
                <fujin-banner v-if="job.hasExportFile" variant="success">
                    <div class="fujin-row fujin-row--spread">
                        <span>{{ t('job.exportFile') }}</span>
                        <fujin-button small primary :is-loading="task === 'download'" @click="downloadExportFile(job)">{{ t('job.downloadExportFile') }}</fujin-button>
                    </div>
                </fujin-banner>

                <fujin-job-progress :job="job" />
                <fujin-job-log :key="job.id" :job="job" />
            </template>
            <sw-skeleton v-else-if="!pollFailure" />
        </sw-card-view>
    </template>
</sw-page>
{% endblock %}
`;var Oe=Shopware.Component.wrapComponentConfig({template:Ee,mixins:[f(1e3)],data:()=>({job:null,task:""}),metaInfo(){return{title:this.$createTitle(this.job?.profileName??void 0)}},watch:{"$route.params.id":{immediate:!0,handler(e){this.$route.name==="fujin.shuttle.job"&&(this.job=null,this.follow(e))}}},methods:{follow(e){return this.poll(()=>h.get(e),t=>(this.job=t,this.isActive(t)))},async perform(e,t){this.task=e,await this.attempt(t),this.task=""},stop({id:e}){return this.perform("stop",async()=>{await h.stop(e),await this.follow(e)})},run(e){return this.perform("run",()=>this.runProfile(e,!1))},downloadErrorFile({id:e}){return this.perform("download",()=>h.downloadErrorFile(e))},downloadExportFile({id:e}){return this.perform("download",()=>h.downloadExportFile(e))}}});var De=`{% block fujin_job_history %}
<sw-page class="fujin-page fujin-job-history">
    <template #smart-bar-header>
        <h2>{{ t('history.title') }}</h2>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>
            <sw-card position-identifier="fujin-job-history" large>
                <div class="fujin-fields">
                    <fujin-select
                        :label="t('grid.profileName')"
                        :placeholder="t('history.allProfiles')"
                        :value="filter.profile"
                        :options="profileChoices"
                        clearable
                        @update:value="filterBy('profile', $event)"
                    />
                    <fujin-select
                        class="fujin-history-status"
                        :label="t('grid.status')"
                        :placeholder="t('history.allStatuses')"
                        :value="filter.status"
                        :options="statusChoices"
                        clearable
                        @update:value="filterBy('status', $event)"
                    />
                </div>

                <fujin-job-chart :jobs="jobs ?? []" />

                <p v-if="jobs?.length === 0" class="fujin-empty">{{ t('history.none') }}</p>
                <sw-data-grid
                    v-else-if="jobs || !pollFailure"
                    :key="columns.length"
                    class="fujin-grid"
                    :data-source="jobs ?? []"
                    :columns="columns"
                    :is-loading="!jobs"
                    :show-selection="false"
                    :show-actions="false"
                >
                    <template #column-createdAt="{ item }">
                        <router-link class="fujin-link" :to="{ name: 'fujin.shuttle.job', params: { id: item.id } }">{{ formatTime(item.createdAt) }}</router-link>
                    </template>
                    <template #column-profileName="{ item }">
                        <span class="fujin-cell" :class="{ 'fujin-muted': !item.profileName }">{{ item.profileName ?? item.fileName ?? '\u2013' }}</span>
                    </template>
                    <template #column-status="{ item }"><fujin-status :job="item" /></template>
                    <template #column-outcome="{ item }">{{ outcome(item) }}</template>
                    <template #column-duration="{ item }">{{ formatDuration(item.duration) }}</template>
                    <template #column-startedBy="{ item }">{{ starter(item) }}</template>
                    <template #pagination>
                        <sw-pagination v-bind="paging" :total="total" @page-change="turnTo" />
                    </template>
                </sw-data-grid>
            </sw-card>
        </sw-card-view>
    </template>
</sw-page>
{% endblock %}
`;var Ne=Shopware.Component.wrapComponentConfig({template:De,mixins:[f(3e3)],data:()=>({jobs:null,total:0,paging:{page:1,limit:25},profileChoices:[]}),metaInfo(){return{title:this.$createTitle(this.t("history.title"))}},computed:{filter(){return this.$route.query},columns(){let e=this.$route.query.profile?[]:["profileName"];return this.gridColumns("createdAt",...e,"status","outcome","duration","startedBy")},statusChoices(){return K.map(e=>({value:e,label:this.t(`status.${e}`)}))}},watch:{filter:{immediate:!0,handler(){this.$route.name==="fujin.shuttle.history"&&this.turnTo({...this.paging,page:1})}}},async created(){await this.attempt(async()=>{this.profileChoices=(await s.list()).map(({id:e,name:t})=>({value:e,label:t}))})},methods:{async filterBy(e,t){await this.$router.replace({query:{...this.filter,[e]:t??void 0}})},turnTo(e){this.paging=e;let t={...e,profileId:this.filter.profile,status:this.filter.status};this.poll(()=>h.list(t),i=>({jobs:this.jobs,total:this.total}=i,i.jobs.some(this.isActive)))},outcome(e){return e.transferMode==="export"?this.t("history.exported",{count:this.formatNumber(e.processed)}):["created","updated","noChange","skipped","errors"].filter(t=>e.stats[t]>0).map(t=>this.t(`history.${A(e,t)}`,{count:this.formatNumber(e.stats[t])})).join(", ")||"\u2013"}}});var Ie=`{% block fujin_profile_detail %}
<sw-page class="fujin-page fujin-profile-detail">
    <template #smart-bar-header>
        <h2>{{ profile?.name ?? ($route.params.id ? '' : t('profile.new')) }}</h2>
    </template>

    <template #smart-bar-actions>
        <template v-if="!loadFailure">
            <fujin-button v-if="profile?.lastJob" @click="$router.push({ name: 'fujin.shuttle.history', query: { profile: profile.id } })">
                {{ t('history.title') }}
            </fujin-button>
            <fujin-button :disabled="isLocked" :is-loading="task === 'save'" :primary="!isRunnable && !task" @click="save">
                {{ t('action.save') }}
            </fujin-button>
            <fujin-button v-if="isImport" :disabled="!isRunnable" :is-loading="task === 'dryRun'" :title="t('job.dryRun')" @click="run(true)">
                {{ t('action.dryRun') }}
            </fujin-button>
            <fujin-button primary :disabled="!isRunnable" :is-loading="task === 'run'" @click="run(false)">
                {{ t(isDirty ? 'action.saveAndRun' : 'action.run') }}
            </fujin-button>
        </template>
    </template>

    <template #content>
        <sw-card-view>
            <fujin-hints />
            <fujin-banner v-if="loadFailure" variant="error">{{ loadFailure }}</fujin-banner>
            <sw-skeleton v-else-if="task === 'load'" />
            <template v-else>
                <fujin-banner v-if="profile && isActive(profile.lastJob)" variant="info">
                    <router-link :to="{ name: 'fujin.shuttle.job', params: { id: profile.lastJob.id } }">{{ t('profile.running') }}</router-link>
                </fujin-banner>

                <sw-card position-identifier="fujin-profile" :title="t('profile.title')">
                    <sw-text-field
                        :value="draft.name"
                        name="fujin-profile-name"
                        :label="t('grid.name')"
                        :placeholder="t('profile.namePlaceholder')"
                        :error="lacksName && !draft.name ? { code: 'fujin', detail: t('profile.nameRequired') } : null"
                        :disabled="isLocked"
                        required
                        @update:value="draft.name = $event ?? ''"
                    />
                    <div class="fujin-fields">
                        <fujin-select
                            class="fujin-profile-mode"
                            :label="t('grid.transferMode')"
                            :value="draft.transferMode"
                            :options="modeChoices"
                            :disabled="isLocked"
                            @update:value="switchTo($event, draft.dataType)"
                        />
                        <fujin-select
                            class="fujin-profile-type"
                            :label="t('grid.dataType')"
                            :value="draft.dataType"
                            :options="typeChoices"
                            :disabled="isLocked"
                            @update:value="switchTo(draft.transferMode, $event)"
                        />
                    </div>
                    <div v-if="isImport" class="fujin-row">
                        <fujin-button small @click="downloadSample('template')">{{ t('profile.template') }}</fujin-button>
                        <fujin-button small @click="downloadSample('example')">{{ t('profile.example') }}</fujin-button>
                    </div>
                    <p v-else-if="profileInThisMode?.filePath" class="fujin-muted">{{ t('profile.target', { path: profile.filePath }) }}</p>
                </sw-card>

                <template v-if="isImport">
                    <fujin-file-card
                        :profile="profileInThisMode"
                        :with-saved-profile="withSavedProfile"
                        :disabled="isLocked"
                        @encoding="draft.options.encoding = $event"
                    />
                    <fujin-banner v-if="previewFailure" variant="error" :title="t('preview.failed')">{{ previewFailure }}</fujin-banner>
                    <template v-if="preview">
                        <fujin-import-columns
                            v-model:columns="draft.columns"
                            :saved-columns="profile.columns"
                            :known-columns="knownColumns"
                            :preview="preview"
                            :disabled="isLocked"
                        />
                        <fujin-preview :preview="preview" />
                    </template>
                </template>

                <fujin-options-card :draft="draft" :known-columns="knownColumns" :disabled="isLocked" @update:options="draft.options = $event" />
                <fujin-export-columns v-if="!isImport" v-model:columns="draft.columns" :known-columns="knownColumns" :disabled="isLocked" />
            </template>
        </sw-card-view>

        <sw-confirm-modal
            v-if="leavingTo"
            type="discard"
            :text="t(task === 'attach' ? 'profile.confirmAbort' : 'profile.confirmDiscard')"
            @confirm="discard"
            @cancel="leavingTo = ''"
            @close="leavingTo = ''"
        />
    </template>
</sw-page>
{% endblock %}
`;var O={name:"",dataType:"product",transferMode:"import",options:{},columns:[]};function _({name:e,dataType:t,transferMode:i,options:o,columns:n}){let{parentCategoryId:a,...d}=o;return{name:e,dataType:t,transferMode:i,options:a&&!d.parentCategory?{...d,parentCategory:a}:d,columns:n.map(({field:l,alias:c})=>({field:l,alias:c}))}}var Le=Shopware.Component.wrapComponentConfig({template:Ie,mixins:[r],beforeRouteLeave(e){return this.isDiscarded||!(this.isDirty||this.task==="attach")?!0:(this.leavingTo=e.fullPath,!1)},data:()=>({profile:null,draft:_(O),preview:null,dataTypes:[],task:null,loadFailure:"",previewFailure:"",lacksName:!1,leavingTo:"",isDiscarded:!1}),metaInfo(){return{title:this.$createTitle(this.profile?.name)}},computed:{isDirty(){return JSON.stringify(this.draft)!==JSON.stringify(_(this.profile??O))},isLocked(){return!this.canEdit||this.task!==null},isImport(){return this.draft.transferMode==="import"},profileInThisMode(){return this.profile?.transferMode===this.draft.transferMode?this.profile:null},isRunnable(){return this.canRun&&this.task===null&&(!this.isImport||!!this.profileInThisMode?.file)},typeChoices(){return[...new Set([...this.dataTypes.map(({name:t})=>t),this.draft.dataType])].map(t=>({value:t,label:this.typeLabel(t)}))},modeChoices(){return["import","export"].map(e=>({value:e,label:this.t(`mode.${e}`)}))},knownColumns(){return this.dataTypes.find(({name:e})=>e===this.draft.dataType)?.columns??[]}},watch:{"$route.params.id"(e){this.$route.name==="fujin.shuttle.profile"&&(e??"")!==(this.profile?.id??"")&&this.open()}},created(){this.open(),this.attempt(async()=>{this.dataTypes=await p.dataTypes().catch(e=>{if(e instanceof u&&e.code==="EXTENSION_MISSING")return[];throw e})})},methods:{async open(){let e=this.$route.params.id;Object.assign(this,{profile:null,preview:null,draft:_(O),loadFailure:"",previewFailure:""}),e&&await this.perform("load",()=>this.load(e).catch(t=>{this.loadFailure=this.explain(t)}))},async load(e){let t=await s.get(e);this.profile=t,this.draft=_(t),this.previewFailure="";try{this.preview=t.transferMode==="import"&&t.file?await s.preview(e):null}catch(i){this.preview=null,this.previewFailure=this.explain(i)}},async perform(e,t){this.task=e,await this.attempt(t),this.task=null,this.profile&&this.$route.name==="fujin.shuttle.profile"&&!this.$route.params.id&&await this.$router.replace({name:"fujin.shuttle.profile",params:{id:this.profile.id}})},async store(){if(this.profile&&!this.isDirty)return this.profile.id;if(this.lacksName=!this.draft.name.trim(),this.lacksName)throw new Error(this.t("profile.nameRequired"));let e=await s.save(this.profile?.id,this.draft);return await this.load(e),e},save(){return this.perform("save",async()=>{await this.store(),this.confirm("profile.saved")})},run(e){return this.perform(e?"dryRun":"run",async()=>this.runProfile(await this.store(),e))},withSavedProfile(e,t){return this.draft.name=this.draft.name.trim()||e.replace(/\.\w+$/,""),this.perform("attach",async()=>{let i=await this.store();await t(i),await this.load(i)})},switchTo(e,t){let{draft:i}=this,o=(l,c)=>S(l,c).map(({name:P})=>P),[n,a]=[o(i.transferMode,i.dataType),o(e,t)],d=Object.entries(i.options).filter(([l])=>a.includes(l)||!n.includes(l));this.draft={...i,transferMode:e,dataType:t,options:Object.fromEntries(d)},e==="export"&&(this.draft.columns=i.columns.filter(({field:l,alias:c})=>l!==c))},downloadSample(e){return this.attempt(()=>p.downloadSample(e,this.draft.dataType))},async discard(){let e=this.leavingTo;this.leavingTo="",this.isDiscarded=!0,await this.$nextTick(),await this.$router.push(e)}}});var Me=`{% block fujin_profile_list %}
<sw-page class="fujin-page fujin-profile-list">
    <template #smart-bar-header>
        <h2>{{ t('title') }}</h2>
    </template>

    <template #smart-bar-actions>
        <fujin-button @click="$router.push({ name: 'fujin.shuttle.history' })">{{ t('history.title') }}</fujin-button>
        <fujin-button :disabled="!canEdit" @click="$refs.picker.click()">{{ t('list.importDefinition') }}</fujin-button>
        <fujin-button primary :disabled="!canEdit" @click="$router.push({ name: 'fujin.shuttle.profile' })">
            {{ t('list.create') }}
        </fujin-button>
    </template>

    <template #content>
        <div class="fujin-profile-list__content">
            <fujin-hints />
            <fujin-banner v-if="pollFailure" variant="error">{{ pollFailure }}</fujin-banner>

            <div class="fujin-profile-list__grid">
                <sw-empty-state v-if="profiles?.length === 0" :title="t('list.none')" :subline="t('list.noneHint')" />
                <sw-data-grid
                    v-else-if="profiles || !pollFailure"
                    :data-source="profiles ?? []"
                    :columns="gridColumns('name', 'transferMode', 'dataType', 'file', 'lastJob', 'action')"
                    :is-loading="!profiles"
                    :show-selection="false"
                    :compact-mode="false"
                    :context-button-menu-width="280"
                    full-page
                >
                    <template #column-name="{ item }">
                        <router-link class="fujin-cell fujin-link" :title="item.name" :to="{ name: 'fujin.shuttle.profile', params: { id: item.id } }">{{ item.name }}</router-link>
                    </template>
                    <template #column-transferMode="{ item }">{{ t(\`mode.\${item.transferMode}\`) }}</template>
                    <template #column-dataType="{ item }">{{ typeLabel(item.dataType) }}</template>
                    <template #column-file="{ item }">
                        <span v-if="item.file" class="fujin-cell" :title="item.filePath">{{ item.file.name }}</span>
                        <span v-else class="fujin-muted">{{ item.transferMode === 'export' ? '\u2013' : t('file.none') }}</span>
                    </template>
                    <template #column-lastJob="{ item }">
                        <router-link v-if="item.lastJob" class="fujin-row fujin-last-job" :to="{ name: 'fujin.shuttle.job', params: { id: item.lastJob.id } }">
                            <fujin-status :job="item.lastJob" />
                            <span>{{ isActive(item.lastJob) ? \`\${item.lastJob.progress} %\` : formatTime(item.lastJob.createdAt) }}</span>
                        </router-link>
                        <span v-else class="fujin-muted">{{ t('list.neverRun') }}</span>
                    </template>
                    <template #column-action="{ item }">
                        <fujin-button
                            small
                            :disabled="!isRunnable(item) || !!busyId"
                            :is-loading="busyId === item.id"
                            @click="run(item, false)"
                        >{{ t('action.run') }}</fujin-button>
                    </template>

                    <template #actions="{ item }">
                        <sw-context-menu-item :router-link="{ name: 'fujin.shuttle.profile', params: { id: item.id } }">
                            {{ t(canEdit ? 'action.edit' : 'action.view') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item v-if="item.transferMode === 'import'" :disabled="!isRunnable(item)" @click="run(item, true)">
                            {{ t('action.dryRun') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item :router-link="{ name: 'fujin.shuttle.history', query: { profile: item.id } }">
                            {{ t('history.title') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item :disabled="!canRun" @click="downloadExport(item)">
                            {{ t('list.downloadExport') }}
                        </sw-context-menu-item>
                        <sw-context-menu-item @click="downloadDefinition(item)">{{ t('list.downloadDefinition') }}</sw-context-menu-item>
                        <sw-context-menu-item variant="danger" :disabled="!canEdit || isActive(item.lastJob)" @click="toDelete = item">
                            {{ t('action.delete') }}
                        </sw-context-menu-item>
                    </template>
                </sw-data-grid>
            </div>
        </div>

        <input ref="picker" type="file" accept=".json" hidden @change="onPickDefinition">
        <sw-confirm-modal
            v-if="toDelete"
            type="delete"
            :text="t('list.confirmDelete', { name: toDelete.name })"
            @confirm="remove(toDelete)"
            @cancel="toDelete = null"
            @close="toDelete = null"
        />
        <sw-confirm-modal
            v-if="toReplace"
            :text="t('list.confirmReplace', { name: toReplace.name })"
            @confirm="importDefinition(toReplace.definition)"
            @cancel="toReplace = null"
            @close="toReplace = null"
        />
    </template>
</sw-page>
{% endblock %}
`;function Tt(e){try{let t=JSON.parse(e);return typeof t=="object"?t:null}catch{return null}}var Je=Shopware.Component.wrapComponentConfig({template:Me,mixins:[f(3e3)],data:()=>({profiles:null,busyId:"",toDelete:null,toReplace:null}),metaInfo(){return{title:this.$createTitle()}},created(){this.load()},methods:{load(){return this.poll(s.list,e=>(this.profiles=e,e.some(({lastJob:t})=>this.isActive(t))))},isRunnable(e){return this.canRun&&!this.isActive(e.lastJob)&&(e.transferMode==="export"||e.file!==null)},async occupy(e,t){this.busyId=e.id,await this.attempt(t),this.busyId=""},run(e,t){return this.occupy(e,()=>this.runProfile(e.id,t))},downloadExport(e){return this.occupy(e,()=>s.downloadExport(e.id))},downloadDefinition(e){return this.attempt(()=>s.downloadDefinition(e.id))},async remove(e){this.toDelete=null,await this.attempt(()=>s.delete(e.id)),await this.load()},async onPickDefinition(e){let t=e.target,i=t.files?.[0];if(!i)return;let o=Tt(await i.text());t.value="";let n=this.profiles?.find(({id:a})=>a===o?.id);o===null?this.createNotificationError({message:this.t("list.notJson")}):n?this.toReplace={name:n.name,definition:o}:await this.importDefinition(o)},async importDefinition(e){this.toReplace=null,await this.attempt(()=>s.importDefinition(e))&&(this.confirm("list.imported"),await this.load())}}});var N="fujin_shuttle.viewer",D=(e,t)=>({component:e,path:t,meta:{privilege:N,parentPath:"fujin.shuttle.index"}});Shopware.Module.register("fujin-shuttle",{type:"plugin",name:"fujin-shuttle",title:"fujin-shuttle.title",description:"fujin-shuttle.description",color:"#57D9A3",icon:"regular-products",favicon:"icon-module-products.png",routes:{index:{component:"fujin-profile-list",path:"index",meta:{privilege:N}},profile:D("fujin-profile-detail","profile/:id?"),history:D("fujin-job-history","history"),job:D("fujin-job-detail","job/:id")},navigation:[{id:"fujin-shuttle",label:"fujin-shuttle.title",parent:"sw-catalogue",path:"fujin.shuttle.index",position:100,privilege:N}]});Shopware.Component.register("fujin-banner",M);Shopware.Component.register("fujin-button",z);Shopware.Component.register("fujin-export-columns",ee);Shopware.Component.register("fujin-file-card",oe);Shopware.Component.register("fujin-hints",re);Shopware.Component.register("fujin-import-columns",ue);Shopware.Component.register("fujin-job-chart",de);Shopware.Component.register("fujin-job-log",ce);Shopware.Component.register("fujin-job-progress",ge);Shopware.Component.register("fujin-option",we);Shopware.Component.register("fujin-options-card",Ce);Shopware.Component.register("fujin-preview",Pe);Shopware.Component.register("fujin-select",$e);Shopware.Component.register("fujin-server-files",Re);Shopware.Component.register("fujin-status",_e);Shopware.Component.register("fujin-job-detail",Oe);Shopware.Component.register("fujin-job-history",Ne);Shopware.Component.register("fujin-profile-detail",Le);Shopware.Component.register("fujin-profile-list",Je);})();
