<?php

declare(strict_types=1);

// Prints the signatures in Fujin\Shuttle\Native, after loading the file that is given, if any.

foreach (array_slice($argv, offset: 1) as $file) {
    require $file;
}

$lines = [];
foreach (preg_grep('/^Fujin\\\\Shuttle\\\\Native\\\\/', get_declared_classes()) as $name) {
    $class = new ReflectionClass($name);
    $lines[] = ($class->isFinal() ? 'final ' : '') . "{$name} extends " . get_parent_class($name);
    foreach ($class->getMethods(ReflectionMethod::IS_PUBLIC) as $method) {
        // The binding gives every class a constructor, if only to refuse `new`.
        if ($method->class !== $name || $method->isConstructor()) {
            continue;
        }
        $parameters = str_replace('= NULL', replace: '= null', subject: implode(', ', $method->getParameters()));
        $lines[] =
            "{$name}"
            . ($method->isStatic() ? '::' : '->')
            . "{$method->name}({$parameters}): "
            . $method->getReturnType();
    }
}
sort($lines);
echo implode("\n", $lines);
