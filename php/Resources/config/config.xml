<?xml version="1.0" encoding="UTF-8"?>
<config xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
        xsi:noNamespaceSchemaLocation="https://raw.githubusercontent.com/shopware/shopware/trunk/src/Core/System/SystemConfig/Schema/config.xsd">
    <card>
        <title>Create what is missing</title>
        <title lang="de-DE">Fehlendes anlegen</title>

        <input-field type="bool">
            <name>autoCreateCategories</name>
            <label>Create categories</label>
            <label lang="de-DE">Kategorien anlegen</label>
            <helpText>When off, a row that names an unknown category fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einer unbekannten Kategorie fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreatePropertyOptions</name>
            <label>Create properties and their options</label>
            <label lang="de-DE">Eigenschaften und ihre Ausprägungen anlegen</label>
            <helpText>When off, a row that names an unknown property or option fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einer unbekannten Eigenschaft oder Ausprägung fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateManufacturers</name>
            <label>Create manufacturers</label>
            <label lang="de-DE">Hersteller anlegen</label>
            <helpText>When off, a row that names an unknown manufacturer fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einem unbekannten Hersteller fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateCustomFields</name>
            <label>Create custom fields</label>
            <label lang="de-DE">Zusatzfelder anlegen</label>
            <helpText>When off, a row that names an unknown custom field fails.</helpText>
            <helpText lang="de-DE">Ist dies ausgeschaltet, schlägt eine Zeile mit einem unbekannten Zusatzfeld fehl.</helpText>
            <defaultValue>true</defaultValue>
        </input-field>

        <input-field type="bool">
            <name>autoCreateVariantParents</name>
            <label>Create the parents of variants</label>
            <label lang="de-DE">Hauptprodukte von Varianten anlegen</label>
            <helpText>When on, an unknown parent is created as an inactive product. When off, its variants fail.</helpText>
            <helpText lang="de-DE">Ist dies eingeschaltet, wird ein unbekanntes Hauptprodukt inaktiv angelegt. Sonst schlagen seine Varianten fehl.</helpText>
            <defaultValue>false</defaultValue>
        </input-field>
    </card>

    <card>
        <title>Files</title>
        <title lang="de-DE">Dateien</title>

        <input-field type="text">
            <name>listDelimiter</name>
            <label>List delimiter</label>
            <label lang="de-DE">Trennzeichen für Listen</label>
            <helpText>Separates the entries in one cell, as in Color:Red|Size:M.</helpText>
            <helpText lang="de-DE">Trennt die Einträge in einer Zelle, wie in Farbe:Rot|Größe:M.</helpText>
            <defaultValue>|</defaultValue>
        </input-field>

        <input-field type="text">
            <name>categoryPathDelimiter</name>
            <label>Category path delimiter</label>
            <label lang="de-DE">Trennzeichen für Kategoriepfade</label>
            <helpText>Separates the levels of a path, as in Electronics &gt; Phones.</helpText>
            <helpText lang="de-DE">Trennt die Ebenen eines Pfads, wie in Elektronik &gt; Telefone.</helpText>
            <defaultValue>&gt;</defaultValue>
        </input-field>
    </card>

    <card>
        <title>Speed</title>
        <title lang="de-DE">Geschwindigkeit</title>

        <input-field type="int">
            <name>concurrency</name>
            <label>Parallel database connections</label>
            <label lang="de-DE">Parallele Datenbankverbindungen</label>
            <helpText>The most connections that an import writes on at once. Lower it if the shop slows down during imports.</helpText>
            <helpText lang="de-DE">Auf höchstens so vielen Verbindungen schreibt ein Import gleichzeitig. Verringere den Wert, wenn der Shop während eines Imports langsam wird.</helpText>
            <defaultValue>8</defaultValue>
            <min>1</min>
        </input-field>
    </card>

    <card>
        <title>Jobs</title>
        <title lang="de-DE">Läufe</title>

        <input-field type="int">
            <name>syncRowThreshold</name>
            <label>Rows that run at once</label>
            <label lang="de-DE">Zeilen, die sofort laufen</label>
            <helpText>A file of up to this many rows runs as soon as you start it. A larger one goes to the message queue.</helpText>
            <helpText lang="de-DE">Eine Datei mit höchstens so vielen Zeilen läuft, sobald Du sie startest. Eine größere kommt in die Warteschlange.</helpText>
            <defaultValue>1000</defaultValue>
            <min>0</min>
        </input-field>

        <input-field type="int">
            <name>keptJobs</name>
            <label>Runs kept for each profile</label>
            <label lang="de-DE">Aufbewahrte Läufe je Profil</label>
            <helpText>Older runs are deleted with their logs, error files and exports.</helpText>
            <helpText lang="de-DE">Ältere Läufe werden mit ihren Protokollen, Fehlerdateien und Exporten gelöscht.</helpText>
            <defaultValue>200</defaultValue>
            <min>1</min>
        </input-field>
    </card>
</config>
